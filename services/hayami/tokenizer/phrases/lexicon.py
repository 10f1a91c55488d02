"""General Japanese word lists that the phrase rules consult."""

import re
from itertools import product

from hayami.types.statements import word_set


class Endings:
    """Ways that a phrase may end; [社会]長 stands for 社長 and 会長.

    Looked up by the last character, which is several times faster than a pattern that ends in $.
    """

    def __init__(self, listing: str) -> None:
        self.words = frozenset(
            "".join(letters)
            for entry in listing.split()
            for letters in product(*(part.strip("[]") for part in re.findall(r"\[.+?\]|.", entry)))
        )
        self._by_last: dict[str, tuple[str, ...]] = {}
        for word in sorted(self.words, key=len):
            self._by_last[word[-1]] = (word, *self._by_last.get(word[-1], ()))

    def end(self, text: str) -> bool:
        return text.endswith(self._by_last.get(text[-1:], ()))

    def longest(self, text: str) -> str:
        """The longest of them that ends the text, or an empty string."""
        for word in self._by_last.get(text[-1:], ()):
            if text.endswith(word):
                return word
        return ""


HONORIFICS = word_set("氏 さん 様 さま 君 くん ちゃん 師 殿 容疑者 被告 受刑者 選手")
TRADES = word_set("師 選手")
"""Honorifics after a name, but part of the word in 看護師 and プロ野球選手."""
DROPPED_SUFFIXES = HONORIFICS | word_set("ら 等 たち 達 側 他 ほか 共 とも 自体 自身 それぞれ")
DETACHABLE_SUFFIXES = word_set(
    """製 卒 卒業 中退 在学 罪 容疑 処分 主催 公認 向け 付近 周辺 内 上 中 時 後 前 用 出身 生まれ 在住
    所属 主演 発 行き 産 作 著 役 等 跡 あたり 辺り 間"""
)
"""What follows these is often wanted without them, as in シャープ製."""
DROPPED_OPENINGS = word_set(
    """のち まま ところ うち 本件 当該 故 旧 各 同じく 元々 ごろ ころ 頃 今回 今後 現在 当時 以降 以後
    当初 結果 場合 ため とき 際 直後 最近 その後 一時 本来"""
)
"""Prefixes, and nouns used as adverbs, that are no part of the phrase after them."""

VAGUE_NOUNS = word_set(
    """こと 事 もの 物 ため 為 とき 時 ところ 所 よう はず わけ うち 内 中 際 他 ほか 後 前 上 下 間 方
    点 等 頃 ころ 場合 今回 前回 今後 現在 当時 以降 以下 以上 一部 全部 すべて 全て 多く 一つ ひとつ
    1つ 一方 一般 結果 まま 通り とおり 次 うえ あと なか 程度 予定 模様 見込み 可能性 おそれ 恐れ 必要
    はじめ 初め 自分 自ら 自身 同時 同様 当初 最初 最後 その後 そのもの 直後 直前 途中 最近 今 いま たび
    もと 形 面 際し 共 とも 主 的 実際 本来 一時"""
)
FORMAL_NOUNS = word_set(
    "こと 事 もの ため 為 とき ところ よう はず わけ うち 際 まま うえ ほか 他 等 とも たび 的"
)
"""Never a cell."""

ATTRIBUTE = Endings(
    """
    [名称号地所数率額量価費料金日時期間因高さ長幅径積度者先元種型色口齢題都容版年社局父母子妻夫兄弟字姓]
    価格 サイズ 規模 位置 形式 方式 理由 目的 対象 本部 会場"""
)
"""How the names of attributes end: 所在地, 価格, 深さ."""

ROLE = Endings(
    """[社会部局課市町村区議署所校学院館団隊総次係座船機店]長 裁判長 首相 大臣 [外財法総防労科産交境水]相
    大統領 チーフ オーナー ディレクター マネージャー 知事 議員 長官 総裁 代表 党首 幹事 書記 主席 委員
    理事 役員 取締役 専務 常務 CEO 頭取 教授 講師 教諭 博士 監督 コーチ 投手 捕手 [内外]野手 主将 候補
    大使 官 [学記医作業]者 [作画術治業築曲論真踊督]家 [歌詩俳芸軍商]人 [医技漁牧護容剤理教]師
    [護転縦防力武]士 [歌選騎転]手 [俳女男声]優 [社職店業務団]員 天皇 親王 国王 女王 皇[帝后子女]
    王[子女] 将軍 武将 大名 [藩城当領店]主 僧 タレント アナウンサー プロデューサー デザイナー"""
)
ORGANISATION = Endings(
    """会社 銀行 大学 高校 学校 学園 病院 協会 連盟 連合 組合 委員会 機構 財団 法人 研究所 調査所
    [省庁局署党軍団] [県府道]警 [地高]裁 地検 新聞 通信 放送 航空 鉄道 電鉄 工業 産業 電機 電力 製作所
    商事 物産 グループ ホールディングス"""
)
LEGAL_FORM = re.compile(r"(?:株式会社|有限会社|\w+法人).")
PLACE_ENDING = Endings(
    "[都道府県市区町村郡州国島湾沖岸港駅山川湖海洋峠岬部] 地[方区域] 付近 近郊 周辺 [市県町都]内 丁目"
)
SPLITTERS = word_set("製 他 ほか 氏 さん ら")
"""Within a run, these end one name before the next begins."""
LABELS_IN_VALUES = word_set("北緯 南緯 東経 西経 懲役 禁錮 禁固 罰金 月額 年額")
"""Labels that are often wanted together with their number."""
INTRODUCERS = word_set("大手 企業 メーカー 都市 チーム 長男 次男 三男 長女 次女 三女")
"""Within a run, these say what the name after them is."""
BODIES = word_set("大学 高校 電鉄 鉄道 銀行 病院 新聞 宗")
"""Within a run, these end a body's name before that of its branch."""
TENURES = word_set("元 前 現")
"""Before a role, these only say when it was held."""
FIRST_TIME = word_set("初めて はじめて")
CONJUNCTIONS = word_set("および 及び または 又は ならびに 並びに そして もしくは あるいは")
NEGATIONS = word_set("ない 無い ず")
