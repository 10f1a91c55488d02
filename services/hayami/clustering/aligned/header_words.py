"""What Japanese writers call a column, given what its values are and what is said of them."""


def _table(text: str) -> dict[str, str]:
    """Each entry is a header, a colon, and the words that suggest it."""
    entries = (entry.split(":") for entry in text.split())
    return {word: header for header, words in entries for word in words.split(",")}


BY_UNIT = _table(
    "年齢:歳 金額:円,ドル,ユーロ,元,ウォン,ポンド 割合:% 人数:人 重量:g,kg,t 面積:m2,km2,ha,坪 "
    "距離:km 長さ:m,cm,mm 時間:分,秒,時間 期間:年,か月,週間,週,日間,日 回数:回,度目 件数:件 順位:位 "
    "台数:台 得票数:票 得点:点 サイズ:インチ,型 容量:GB,MB,TB,mAh,ml,L,リットル 代数:代 "
    "周波数:GHz,MHz,Hz 温度:°C 階数:階"
)
BY_FORM = _table(
    "役職:role 組織:organisation 作品名:work 英語名:latin 時代:a 期間:a-a 名称:quoted 場所:place,placename"
)
BY_TYPE = {
    "date": "日付",
    "quantity": "数値",
    "place": "場所",
    "person": "人物",
    "name": "名称",
    "noun": "内容",
}
_BY_MEASURE_CUE = {
    "date": _table(
        "生年月日:生まれる,生まれ,誕生,出生 死亡日:死去,死亡,亡くなる,没,没する,逝去 "
        "発生日時:起きる,起こる,発生 開始日:始まる,始める 終了日:終わる 発表日:明らか,発表,公表 "
        "開催日:開く,開催 設立年:設立,創立,創業,創設"
    ),
    "quantity": _table(
        "死者数:死亡,死者,死ぬ,亡くなる 負傷者数:負傷,けが,怪我,重傷,軽傷,重軽傷 "
        "価格:販売,発売,税込,税別,税込み 所要時間:かかる"
    ),
}
_BY_PARTICLE_AND_CUE = {
    ("に", "の"): _table(
        "所在地:ある,位置,所在,置く,構える 出身地:生まれる,生まれ,出身 住所:住む,在住 所属:属する,所属"
    ),
    ("で", "では", "において"): _table("発生場所:起きる,起こる,発生 会場:開く,開催 出身地:生まれる"),
    ("と", "とも", "として"): _table("別名:呼ぶ,称する,いう,知る,称す,書く"),
    ("を",): _table("事業内容:手がける,手掛ける,営む,製造 経歴:歴任,務める,経る 出身校:卒業"),
    ("が", "も"): _table("出演者:演じる,演ずる,出演,主演"),
}
_BY_FOLLOWING_WORD = _table(
    "メーカー:製 出身地:出身,生まれ 監督:監督 主催者:主催 著者:著 父:子,長男,次男,三男,長女,息子,娘"
)
_BY_PARTICLE = {
    "により": "原因",
    "によって": "原因",
    "のため": "原因",
    "によると": "情報源",
    "によれば": "情報源",
}


def by_cue(kind: str, particle: str, after: str, predicate: str) -> str | None:
    if kind in _BY_MEASURE_CUE:
        return _BY_MEASURE_CUE[kind].get(after) or _BY_MEASURE_CUE[kind].get(predicate)
    if (
        kind == "noun"
        and particle in ("で", "のため", "により")
        and predicate in ("死去", "亡くなる", "死亡")
    ):
        return "死因"
    for particles, headers in _BY_PARTICLE_AND_CUE.items():
        if particle in particles and predicate in headers:
            return headers[predicate]
    return _BY_PARTICLE.get(particle) or _BY_FOLLOWING_WORD.get(after)


OF_PLACES = frozenset(["所在地", "出身地", "住所"])
BY_CONCEPT = _table(
    "国:country 施設:facility 会社名:company 機関:body 情報源:media 役職:post 職業:occupation "
    "被害:harm 病名:illness 装置:device 車両:vehicle 材料:substance 作品名:work 行事:event "
    "種類:category 地形:terrain 方角:direction 対象者:people 続柄:kin"
)
NOT_HEADERS = frozenset(
    "こと もの ため する ある なる いる これ それ 同 約 他 ほか 等 "
    "中 後 前 上 下 間 際 今回 現在 場合 以下 以上 ら 氏 さん 者".split()
)
