"""Everyday words that mark out broad concepts in whichever vector model is loaded.

A word's likeness to each concept means the same in every model, unlike its raw coordinates, so
fitted weights may use it.
"""

_CONCEPTS = {
    "person": "田中 鈴木 佐藤 太郎 花子 ジョン スミス マイケル",
    "country": "日本 アメリカ フランス 中国 ドイツ ブラジル インド",
    "town": "横浜 名古屋 札幌 熊本 県 市 町 区",
    "terrain": "山 川 海 島 湖 半島 湾 高原",
    "facility": "病院 工場 空港 駅 ビル 店舗 住宅 会場 施設",
    "company": "会社 企業 メーカー 銀行 ソニー トヨタ グループ",
    "body": "政府 協会 委員 警察 庁 政党 連盟 チーム",
    "media": "新聞 通信 テレビ 記事 報道 放送 ニュース",
    "post": "社長 大臣 監督 教授 知事 会長 議員",
    "occupation": "作家 俳優 歌手 医師 選手 学者 画家",
    "people": "男性 女性 客 住民 子供 人々 利用",
    "kin": "父 母 息子 娘 兄 妻 孫",
    "harm": "死亡 負傷 破損 衝突 火災 故障 被害",
    "illness": "病気 肺炎 癌 骨折 感染 症状",
    "device": "装置 部品 機器 エンジン カメラ 電池 センサー",
    "vehicle": "自動車 列車 トラック 船 飛行機 バス",
    "substance": "水 金属 油 ガス 食品 木材",
    "work": "映画 小説 作品 曲 番組 写真 本",
    "event": "大会 選挙 試合 祭り 会議 事件 式典",
    "money": "円 価格 費用 利益 ドル 金額",
    "measure": "メートル キロ 高さ 面積 重量 速度 容量",
    "time": "年 月 日 時期 期間 時代 午後",
    "naming": "名称 通称 名前 呼ぶ 称する 別名",
    "category": "種類 形式 型 分野 制度 様式 方式",
    "abstract": "問題 関係 状況 影響 意味 内容 情報 理由",
    "direction": "北 南 東 西 付近 周辺 中央",
    "saying": "発表 述べる 語る 伝える 説明 指摘 話す",
    "founding": "設立 開始 誕生 完成 開業 発売 生まれる",
    "being": "位置 存在 有る 置く 属する 持つ",
    "acting": "行う 実施 使用 対応 調査 検討 確認",
    "change": "増加 減少 変更 拡大 低下 向上",
}
CONCEPTS = {concept: words.split() for concept, words in _CONCEPTS.items()}
CONCEPT_KEYS = [word for words in CONCEPTS.values() for word in words]
