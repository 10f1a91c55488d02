import pytest

ARTICLE = "青葉電機は新製品を発表した。"


@pytest.mark.parametrize(
    "text",
    [
        f"【ロンドン=山田太郎】{ARTICLE}",
        f"{ARTICLE}【山田太郎】",
        f"{ARTICLE}（山田太郎）\n",
        f"{ARTICLE}\n（山田太郎）",
        f"{ARTICLE}（共同）",
        f"{ARTICLE}（若葉通信）",
        f"{ARTICLE}（仙台支局・山田太郎）",
        f"{ARTICLE}（取材・文／山田太郎）",
        f"{ARTICLE}\n記事執筆：山田太郎",
        f"{ARTICLE}\n(C) 2031 若葉通信",
        f"{ARTICLE}\n\n■関連記事\n・猫が駅長に就任。\n・犬の祭り",
        f"{ARTICLE}\r\n\r\n関連リンク\r\n猫が駅長に就任\r\n犬の祭り",
        f"{ARTICLE}\n【WAKABA おすすめ記事】\n・猫が駅長に就任",
    ],
)
def test_boilerplate_gives_no_phrases(phrases, text):
    assert phrases(text) == phrases(ARTICLE)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("新作【銀河鉄道】を発売する。", "銀河鉄道"),
        ("山田太郎氏（元新聞記者）が当選した。", "元新聞記者"),
        ("■関連記事\n・猫の駅長\n\n工場は仙台市にある。", "仙台市"),
        ("■関連情報\n公式サイト\n配給：若葉映画", "若葉映画"),
        ("同社が運営する人気サイト\n仙台市で開設", "仙台市"),
        ("Copyrightの表示を仙台市が改めた。", "仙台市"),
        ("作業員が倉庫で倒れた。（熱中症）", "熱中症"),
        ("作業員が足場から落ちた。\n（両足骨折）\n", "両足骨折"),
        ("構成：本体と充電器", "充電器"),
    ],
)
def test_the_article_itself_is_never_hidden(phrases, text, phrase):
    assert phrase in phrases(text)
