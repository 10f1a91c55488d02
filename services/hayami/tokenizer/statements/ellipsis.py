"""The する and だ that terse writing leaves out: 新製品を発表。 国道を走行中に。 首都は某市。

They are put back as words without a surface, so that no offset moves.
"""

from bisect import bisect_left
from dataclasses import replace
from itertools import chain

from hayami.tokenizer.tag_patterns import word_pattern
from hayami.tokenizer.tokens import Tokens
from hayami.tokenizer.words import Word
from hayami.types.word_classes import WordClass

_SHI = Word("", WordClass.VERB, ("動詞", "非自立可能"), "サ行変格", "連用形-一般", "する", "為る", "")
_TA = Word("", WordClass.AUXILIARY, ("助動詞", "*"), "助動詞-タ", "終止形-一般", "た", "た", "")
_DA = Word("", WordClass.AUXILIARY, ("助動詞", "*"), "助動詞-ダ", "終止形-一般", "だ", "だ", "")

_VERBAL_NOUN_AT_END = word_pattern(
    r"(?<=<GA|WO|NI|E|DE|KARA>) <PREFIX>? <VERBAL_NOUN>{1,2} (?= <FULL_STOP|LINE_BREAK> | \Z )"
)
_VERBAL_NOUN_AT_PAUSE = word_pattern("(?<=<WO>) <PREFIX>? <VERBAL_NOUN> (?=<COMMA>)")
_VERBAL_NOUN_IN_TIME = word_pattern("(?<=<WO>) <VERBAL_NOUN> (?=<NOUN_SUFFIX|ADVERBIAL_NOUN>)")
DURING = ("中", "後")
_NOUN_AT_END = word_pattern("<COMMON_NOUN|COUNTABLE_NOUN|NOUN_SUFFIX|COUNTER|NAME|NUMERAL> (?=<FULL_STOP>)")
_MEASURE = word_pattern("<WA> <COMMA>? <PREFIX>? <NUMERAL> <COMPOUND_PART>{0,8} (?=<DE|AUXILIARY> <COMMA>)")
_MEASURE_NOUNS = tuple(
    "費 額 数 率 量 価格 料金 面積 売上 売上高 年商 資本金 さ 幅 規模 期間 定員 震度".split()
)
# 工事を開始予定。 states no event.
_INTENTIONS = frozenset("予定 計画 希望 検討 要求 要請 禁止 注意 期待 懸念 予想 予測".split())
_INTRANSITIVE = frozenset(
    """発生 死亡 死去 負傷 開業 開店 閉店 オープン スタート 出店 登場 誕生 完成 到着 出発 増加 減少 上昇 下落
    低下 終了 完了 成立 就任 辞任 参加 衝突 転落 墜落 転倒 落下 崩壊 倒壊 決壊 氾濫 浸水 故障 破損 移動
    出没 優勝 合意 提携""".split()
)
_MAX_CLAUSE = 40


def restore_predicates(tokens: Tokens) -> Tokens:
    missing = _missing_copulas(tokens) | _missing_verbs(tokens)
    if not missing:
        return tokens
    words: list[Word] = []
    classes: list[str] = []
    offsets: list[int] = []
    done = 0
    for token, added in [*sorted(missing.items()), (len(tokens.words), ())]:
        words += [*tokens.words[done:token], *added]
        classes += [tokens.classes[done:token], *[word.word_class for word in added]]
        offsets += [*tokens.offsets[done:token], *[tokens.offsets[token]] * len(added)]
        done = token
    places = sorted(chain.from_iterable([token] * len(added) for token, added in missing.items()))
    sentences = [
        (first + bisect_left(places, first + 1), stop + bisect_left(places, stop + 1))
        for first, stop in tokens.sentences
    ]
    offsets.append(tokens.offsets[-1])
    return replace(tokens, words=words, classes="".join(classes), offsets=offsets, sentences=sentences)


def _missing_verbs(tokens: Tokens) -> dict[int, tuple[Word, ...]]:
    """By the token that they go before. Such a sentence reports an event, so it is in the past."""
    in_time = [
        noun.end()
        for noun in _VERBAL_NOUN_IN_TIME.finditer(tokens.classes)
        if tokens.words[noun.end()].surface in DURING
    ]
    return dict.fromkeys(in_time, (_SHI, _TA)) | {
        noun.end(): added
        for pattern, added in ((_VERBAL_NOUN_AT_END, (_SHI, _TA)), (_VERBAL_NOUN_AT_PAUSE, (_SHI,)))
        for noun in pattern.finditer(tokens.classes)
        if _takes_suru(tokens, *noun.span())
    }


def _takes_suru(tokens: Tokens, first: int, stop: int) -> bool:
    """新版がリリース。 lacks される rather than する."""
    noun = tokens.words[stop - 1].surface
    sentence = tokens.classes[max(first - _MAX_CLAUSE, 0) : first]
    clause = sentence.rpartition(WordClass.FULL_STOP)[2].rpartition(WordClass.LINE_BREAK)[2]
    may_be_passive = WordClass.WO not in clause and (WordClass.GA in clause or WordClass.WA in clause)
    return noun not in _INTENTIONS and (noun in _INTRANSITIVE or not may_be_passive)


def _missing_copulas(tokens: Tokens) -> dict[int, tuple[Word, ...]]:
    """By the token that they go before. The で of 総額は38億円で、 is a copula too."""
    ends = [
        noun.end()
        for first, stop in tokens.sentences
        if (topic := tokens.classes.find(WordClass.WA, first, stop)) >= 0
        for noun in _NOUN_AT_END.finditer(tokens.classes, topic, stop)
        if tokens.words[noun.end()].surface == "。"
    ]
    measures = [
        measure.end()
        for measure in _MEASURE.finditer(tokens.classes)
        if tokens.words[measure.end()].surface == "で"
        and tokens.normalised.text.endswith(_MEASURE_NOUNS, 0, tokens.offsets[measure.start()])
    ]
    return dict.fromkeys(ends + measures, (_DA,))
