"""Whether a verb's continuative form ends a clause (屋根を踏み抜き墜落した) or is a noun (空き店舗).

The tagger calls both verbs. Where the surroundings do not decide, the word is neither.
"""

from hayami.tokenizer.tag_patterns import word_pattern
from hayami.tokenizer.tokens import Tokens
from hayami.types.word_classes import CASE_PARTICLES, TOPIC_PARTICLES, WordClass

_STEM = word_pattern("<VERB> (?=<NOUN|NOUN_SUFFIX|PREFIX|NUMERAL|GA|WO|NO>)")
_ADJECTIVE_STEM = word_pattern("<ADJECTIVE> (?=<NOUN|NOUN_SUFFIX>)")  # 高さ, 古民家
_NEEDS_NOUN_BEFORE = frozenset({WordClass.NOUN_SUFFIX, WordClass.GA, WordClass.WO, WordClass.NO})
_BEFORE_VERB = (
    CASE_PARTICLES
    | TOPIC_PARTICLES
    | {WordClass.ADVERB, WordClass.ADVERBIAL_NOUN, WordClass.COUNTABLE_NOUN, WordClass.COUNTER}
    | {WordClass.CONJUNCTIVE_PARTICLE, WordClass.ADJECTIVE, WordClass.AUXILIARY}
)
_OPENS_CLAUSE = word_pattern(
    """<NAME|LATIN|ADVERBIAL_NOUN|PREFIX|NUMERAL>
    | <VERBAL_NOUN|ADJECTIVAL_NOUN> <VERB|AUXILIARY|FULL_STOP>
    | <COMPOUND_PART>{1,8} <GA|WA>"""
)
_GRAMMATICAL_VERBS = frozenset("為る 致す 出来る 成る 有る 居る 因る 基づく 関する 対する 伴う 及ぶ".split())
_ADVERBS = frozenset("引き続き 引続き 繰り返し 繰返し 繰りかえし くり返し 思い切り 差し当たり".split())
_COMPOUND_OPENERS = frozenset(
    """空き 貸し 出会い 出合い 焼き 揚げ 蒸し 干し ゆで 茹で 練り 煮込み 炊き込み 炒め 漬け 立ち 吊り
    つり 折り畳み 折りたたみ 使い 使い捨て 持ち帰り 渡り 通り 離れ 造り 残り 売り 買い 売れ 飲み 食べ
    乗り 受け 受け入れ 受入れ 呼び 待ち 待ち合わせ 置き 押し 引き 巻き 曲げ 締め 締付け 締め付け 取付け
    取り付け 見 出 抜け 逃げ 隠し 飛び 歩み 踏み""".split()
)
_COMPOUND_HEADS = frozenset(
    "方 場 口 先 手 物 値 主 幅 率 量 用 式 側 時 中 後 前 部 機 面 材 作業 工事 装置 方法 位置 不良".split()
)


def classify_stems(tokens: Tokens) -> str:
    classes = list(tokens.classes)
    for stem in _STEM.finditer(tokens.classes):
        token = stem.start()
        word = tokens.words[token]
        if word.form == "連用形-一般" and word.lemma not in _GRAMMATICAL_VERBS:
            classes[token] = _class_of_stem(tokens, token)
    for stem in _ADJECTIVE_STEM.finditer(tokens.classes):
        if tokens.words[stem.start()].form.startswith("語幹"):
            classes[stem.start()] = WordClass.COMMON_NOUN
    return "".join(classes)


def _class_of_stem(tokens: Tokens, token: int) -> WordClass:
    surface, before = tokens.words[token].surface, tokens.class_at(token - 1)
    if surface in _ADVERBS:
        return WordClass.ADVERB
    is_bound = (
        tokens.classes[token + 1] in _NEEDS_NOUN_BEFORE or tokens.words[token + 1].surface in _COMPOUND_HEADS
    )
    if before == WordClass.VERB and tokens.words[token - 1].form.startswith("連用形"):
        return WordClass.OTHER if is_bound else WordClass.VERB
    if before == WordClass.WO:
        # In 荷を積み込み作業中, the object belongs to a verb that ends no clause.
        return WordClass.OTHER if is_bound else WordClass.VERB
    if is_bound or before not in _BEFORE_VERB:
        return WordClass.COMMON_NOUN
    opens_clause = _OPENS_CLAUSE.match(tokens.classes, token + 1)
    if surface in _COMPOUND_OPENERS:
        return WordClass.OTHER if opens_clause else WordClass.COMMON_NOUN
    return WordClass.VERB if opens_clause else WordClass.OTHER
