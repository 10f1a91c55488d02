<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
<channel>
  <title>架空工業新報</title>
  <link>https://news.example/</link>
  <description>Invented articles about invented companies.</description>
  <item>
    <title>かざはな電池、新工場の投資を増額</title>
    <guid>https://news.example/13</guid>
    <pubDate>Thu, 19 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>かざはな電池は、福島県いわき市に新設する蓄電池の工場について、計画を見直すと発表した。投資額は380億円で、2029年6月に稼働する。</p>]]></description>
  </item>
  <item>
    <title>ももいろ乳業が岡山に工場</title>
    <guid>https://news.example/12</guid>
    <pubDate>Tue, 17 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>ももいろ乳業は17日、岡山県津山市にヨーグルトの工場を新設すると発表した。投資額は56億円で、2028年9月に稼働する。70人の雇用を予定している。</p>]]></description>
  </item>
  <item>
    <title>農業用ドローンを量産へ</title>
    <guid>https://news.example/11</guid>
    <pubDate>Mon, 16 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>とんぼ航機は、新潟県長岡市に農業用ドローンの工場を新設する。12億円を投資し、2027年11月に稼働する。従業員は25人を雇用する。</p>]]></description>
  </item>
  <item>
    <title>なぎさ硝子、医療用を増産</title>
    <guid>https://news.example/10</guid>
    <pubDate>Fri, 13 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>なぎさ硝子は13日、滋賀県甲賀市に医療用ガラスの工場を建設すると発表した。</p><p>投資額は約48億円を見込む。2028年2月に稼働し、60人を雇用する。</p>]]></description>
  </item>
  <item>
    <title>木製家具の輸出拠点に</title>
    <guid>https://news.example/9</guid>
    <pubDate>Thu, 12 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>ひだまり木工舎は12日、岐阜県高山市に家具の工場を新設すると発表した。投資額は7億5000万円。2027年5月の稼働を予定し、15人を雇用する。</p>]]></description>
  </item>
  <item>
    <title>しおさい水産、加工場を集約</title>
    <guid>https://news.example/8</guid>
    <pubDate>Wed, 11 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>しおさい水産は11日、北海道釧路市に缶詰の工場を建設すると発表した。2027年9月に稼働する。30人を新たに雇用する。投資額は公表していない。</p>]]></description>
  </item>
  <item>
    <title>蓄電池を国内で量産</title>
    <guid>https://news.example/7</guid>
    <pubDate>Tue, 10 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>かざはな電池は、福島県いわき市に蓄電池の工場を新設する。投資額は310億円。2029年3月に稼働する計画で、従業員350人を雇用する。</p>]]></description>
  </item>
  <item>
    <title>ゆきわり製薬が富山に新拠点</title>
    <guid>https://news.example/6</guid>
    <pubDate>Mon, 09 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>ゆきわり製薬は9日、富山県高岡市に錠剤の工場を建設すると発表した。</p><p>2028年4月に稼働し、80人を雇用する。投資額は約90億円となる。</p>]]></description>
  </item>
  <item>
    <title>紙容器の需要増に対応</title>
    <guid>https://news.example/5</guid>
    <pubDate>Fri, 06 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>みずなら紙器は6日、静岡県富士市に紙容器の工場を新設すると明らかにした。投資額は24億円で、2027年7月に稼働を始める。</p>]]></description>
  </item>
  <item>
    <title>あおさぎ精密、九州に進出</title>
    <guid>https://news.example/4</guid>
    <pubDate>Thu, 05 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>あおさぎ精密が熊本県菊池市に半導体部材の工場を新設する。投資額は140億円。2028年6月に稼働する予定で、200人を雇用する。</p>]]></description>
  </item>
  <item>
    <title>冷凍麺の生産を倍増</title>
    <guid>https://news.example/3</guid>
    <pubDate>Wed, 04 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>つむぎ野食品は4日、香川県坂出市に冷凍麺の工場を建てると発表した。約32億円を投じ、2028年1月に稼働する。新規雇用は55人を見込む。</p>]]></description>
  </item>
  <item>
    <title>ほしかげ電装が北上に工場</title>
    <guid>https://news.example/2</guid>
    <pubDate>Tue, 03 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>自動車部品のほしかげ電装は、岩手県北上市に配線部品の工場を建設する。2027年10月の稼働を目指す。</p><p>投資額は65億円で、地元から120人を雇用する計画だ。</p>]]></description>
  </item>
  <item>
    <title>こもれび珈琲、松本に新工場</title>
    <guid>https://news.example/1</guid>
    <pubDate>Mon, 02 Mar 2026 15:00:00 +0900</pubDate>
    <description><![CDATA[<p>こもれび珈琲は2日、長野県松本市に焙煎工場を新設すると発表した。投資額は約18億円。2027年4月に稼働し、従業員40人を新たに雇用する。</p>]]></description>
  </item>
</channel>
</rss>
