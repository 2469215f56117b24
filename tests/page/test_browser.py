"""The page at work in Chromium."""

import csv
from dataclasses import replace

import pytest

from page.samples import (
    HOSTILE,
    MEASURED,
    MODELLED,
    PEER,
    SIGNING,
    SMALL,
    VARIED,
    primitive,
    records,
)
from pqm4.tables import csv_text

pytestmark = pytest.mark.long

DASH = "\N{EN DASH}"
KEMS = ["ml-kem-512", "ml-kem-512", "ml-kem-1024"]
ALL = [*KEMS, "curves", "ml-dsa-44", "old"]


def check_figures(tab):
    ours, theirs = tab.rows("crypto_kem")[:2]
    assert ours[:8] == ["ml-kem-512", "m4", "standard", "0.13", "2,048", "20,000", "1,500", "3,010"]
    assert ours[8:16] == ["900", "1,010", "1,100", DASH, "800", "1,600", "700", "1"]
    assert (theirs[1], theirs[5]) == (f"fast {PEER}", DASH)
    _, encaps, decaps, *_ = tab.rows("operations")
    assert encaps[2:10] == ["encaps", "1,010", "1,000", "1,030", DASH, "3", "24.8%", "2,048"]
    assert decaps[8] == "0.0%"
    assert tab.cells("percentiles", "Largest seen", "A longer run") == [["100,000,000", "1 in 101"]]
    beside = tab.cells("peers", "Operation", "Ours", "Beside", "Theirs", "Ratio")
    assert len(beside) == 3 and beside[0] == ["keypair", "900", f"fast ({PEER})", "1,200", "0.750"]
    (signing,) = tab.rows("percentiles")
    assert signing[2:7] == ["sign", "±5.7% 50,500,000", "50,000,000", "90,000,000", DASH]
    assert tab.rows("primitives")[0][:6] == ["Permutation", "keccak", "m4", "8,000", "300", "6,000"]
    assert tab.rows("conditions")[0][1:] == [
        *("speed, stack, flash", "virtual, exact mode, 24 MHz"),
        *("modelled", "abc1234", "gcc 12", "-O3"),
    ]
    assert tab.page.locator("#crypto_kem .badge.unfit").all_text_contents() == ["broken"]
    assert tab.text("#basis").startswith("Cycles on this page are modelled")


def check_facets(tab):
    for field, value, expected in [
        ("kind", "Signatures", ["ml-dsa-44"]),
        ("kind", "Primitives", []),
        ("status", "broken", ["curves"]),
        ("category", "5", ["ml-kem-1024", "curves"]),
        ("implementation", f"fast ({PEER})", ["ml-kem-512"]),
    ]:
        tab.page.select_option(f"#{field}", value)
        assert tab.schemes() == expected
        assert {row[0] for row in tab.rows("operations")} == set(expected)
        assert len(tab.points("ram")) == len(tab.points("wire")) == len(expected)
        assert bool(tab.rows("primitives")) == (value == "Primitives")
        tab.page.select_option(f"#{field}", "")
    assert tab.schemes() == ALL


def check_one_operation(tab):
    tab.page.fill("#flash", "9000")
    assert tab.schemes() == []
    tab.page.select_option("#operation", "2")
    assert tab.cells("crypto_sign", "Flash", "RAM", "Total") == [["9,000", "3,000", "6,000"]]
    points = [tab.points(chart) for chart in ("flash", "ram", "wire")]
    assert points == [[(9000, 6000)], [(3000, 6000)], [(3700, 6000)]]


def check_fit_to_deploy(tab):
    tab.page.check("#fit")
    assert tab.schemes() == [*KEMS, "ml-dsa-44"]


def check_text(tab):
    for spelling in ("mlkem 1024", "MLKEM1024", "ml_kem_1024/m4", "ml kem 1024"):
        tab.page.fill("#search", spelling)
        assert tab.schemes() == ["ml-kem-1024"]
    tab.page.fill("#search", " 512  ML-kem")
    assert tab.schemes() == KEMS[:2]
    tab.page.select_option("#implementation", "m4")
    assert tab.points("wire") == [(1500, 3010)]
    tab.page.fill("#search", "permut")
    assert (tab.schemes(), len(tab.rows("primitives"))) == ([], 1)
    assert tab.page.is_visible("#crypto_kem .nothing")
    assert tab.text("#summary") == "0 of 6 implementations, 1 of 1 primitives."


def check_what_fits(tab):
    tab.page.fill("#flash", "32 KiB")
    assert tab.schemes() == ["ml-kem-512", "ml-kem-1024", "ml-dsa-44", "old"]
    assert tab.text("#summary").endswith("lack of a RAM or flash figure: 1.")
    tab.page.fill("#flash", "")
    tab.page.fill("#ram", "2k")
    assert (tab.schemes(), tab.points("ram")) == (["ml-kem-512"], [(2048, 3010)])
    tab.page.fill("#ram", "2047")
    assert tab.schemes() == []
    tab.page.fill("#ram", "lots")
    assert tab.schemes() == ALL
    assert "not applied" in tab.text("#ram-echo")


def check_buffers(tab):
    tab.page.check("#buffers")
    for operation, kem, signature in [
        ("0", 2000 + 800 + 1600, 9000 + 1300 + 2500),
        ("1", 2048 + 800 + 700, 40000 + 2500 + 2400),
        ("all", 2000 + 800 + 1600, 40000 + 2500 + 2400),
        ("2", 1900 + 1600 + 700, 3000 + 1300 + 2400),
    ]:
        tab.page.select_option("#operation", operation)
        assert tab.rows("crypto_kem")[0][4] == f"{kem:,}"
        assert tab.rows("crypto_sign")[0][4] == f"{signature:,}"
    tab.page.fill("#ram", "6700")
    assert tab.schemes() == ["ml-kem-512", "ml-dsa-44"]


def check_sizes(tab):
    same = "32768|32,768|32 768|32k|32K| 32 KB |32kb|32 KiB|0x8000|32768 B|32768 bytes|32.0k"
    expected = dict.fromkeys(same.split("|"), "32,768 bytes") | {"0": "0 bytes", " ": ""}
    expected |= dict.fromkeys(["1.5M", "1,5 MiB", "1,536 KB"], "1,572,864 bytes")
    expected |= dict.fromkeys(
        ["-1", "k", "32.768", "1.2.3k", "32 kbit", "1e3", "3 2"], "Not a size"
    )
    echoes = tab.page.evaluate(
        """texts => texts.map(text => {
            const field = Object.assign(document.getElementById("ram"), {value: text});
            readLimit(field);
            return field.nextElementSibling.textContent.split(", so")[0];
        })""",
        list(expected),
    )
    assert dict(zip(expected, echoes, strict=True)) == expected


def check_charts(tab):
    axes = "chart => [chart.layout.xaxis.type, chart.layout.yaxis.type]"
    assert tab.page.eval_on_selector_all(".chart", f"all => all.flatMap({axes})") == ["log"] * 6
    assert tab.text("#ram-chart-note") == "5 drawn; 1 without these figures"
    assert tab.text("#ram-chart .ytitle") == "Cycles, modelled"
    assert (1050, 3 * 2**33) in tab.points("wire")
    assert tab.page.locator("#ram-chart .point[style*='fill: none']").count() == 1  # the peer
    tab.page.select_option("#operation", "2")
    assert tab.points("ram")[:2] == [(1900, 1100), (3000, 6000)]
    assert tab.hover("ram")[:6] == [
        *("ml-kem-512", "m4", "standard, NIST category 1, 24 MHz"),
        *("Cycles: 1,100 (modelled)", "Time, ms: 0.05", "RAM, bytes: 1,900"),
    ]
    tab.page.select_option("#operation", "all")


def check_labels_return(tab):
    """Alone on the chart, a scheme has room for its label, whatever was drawn before."""
    tab.page.evaluate(
        "drawChart('ram-chart', [{...items[0], scheme: 'x'.repeat(200)}], {operation: 'all'})"
    )
    assert tab.text("#ram-chart .textpoint") == ""
    tab.page.fill("#search", "curves")
    assert tab.text("#ram-chart .textpoint") == "curves/ref"


def check_phone(tab):
    tab.page.set_viewport_size({"width": 60, "height": 740})
    tab.page.evaluate("update()")
    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.page.wait_for_selector("#wire-chart svg[height='336']")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    assert tab.page.locator("#wire-chart svg").first.bounding_box()["width"] < 360
    tab.page.set_viewport_size({"width": 1280, "height": 900})


def check_sorting_from_the_keyboard(tab):
    def column(number):
        return [row[number] for row in tab.rows("crypto_kem")]

    tab.page.focus("#crypto_kem .scroll")
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    assert column(0) == ["curves", *KEMS]
    for _ in range(8):
        tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Space")
    assert column(8) == ["900", "1,200", "10,000", "8,589,934,592"]
    flash = tab.page.locator("#crypto_kem button", has_text="Flash")
    flash.press("Enter")
    assert column(5) == ["20,000", "32,768", "32,769", DASH]
    flash.click()
    assert column(5) == ["32,769", "32,768", "20,000", DASH]
    assert tab.text("#crypto_kem [aria-sort=descending]") == "Flash bytes"
    tab.page.locator("#crypto_kem button", has_text="RAM").first.press("Enter")
    assert column(4) == ["2,048", "3,200", "5,200", "9,000"]
    tab.page.check("#buffers")
    assert column(4) == ["4,400", "7,500", "7,800", "10,150"]


def test_a_page_of_varied_records(open_tab):
    """One test, so that one worker starts Chromium and loads Plotly for all the checks."""
    tab = open_tab(VARIED)
    for check in (
        check_figures,
        check_facets,
        check_text,
        check_what_fits,
        check_buffers,
        check_sizes,
        check_charts,
        check_one_operation,
        check_fit_to_deploy,
        check_labels_return,
        check_phone,
        check_sorting_from_the_keyboard,
    ):
        check(tab)
        tab.page.press("#clear", "Enter")
        assert sorted(tab.schemes()) == sorted(ALL)
    assert tab.faults == []


def test_the_address_holds_the_view(open_tab):
    def view(tab):
        return tab.rows("crypto_kem"), tab.points("ram"), tab.text("#view")

    tab = open_tab(VARIED)
    whole = view(tab)
    tab.page.fill("#search", "ml & kem")
    tab.page.check("#fit")
    tab.page.select_option("#operation", "1")
    tab.page.fill("#ram", "4 KB")
    for title in ("Scheme", "Total", "Total"):
        tab.sort("crypto_kem", title)
    chosen, address = view(tab), tab.page.url
    assert tab.column("crypto_kem", "Total") == ["11,000", "1,010"]
    tab.page.click("nav a[href='#conditions']")
    tab.page.reload()
    assert view(tab) == chosen
    tab.page.goto(f"{tab.address}?status=none-such&sort.crypto_kem=none-such&other=1")
    assert view(tab) == whole
    tab.page.go_back()
    assert view(tab) == chosen
    elsewhere = open_tab(VARIED)
    elsewhere.page.goto(f"{elsewhere.address}?{address.partition('?')[2]}")
    assert view(elsewhere) == chosen
    assert tab.faults == []


def test_the_rows_shown_go_into_a_spreadsheet(open_tab):
    names = ['=1+2;@x,"é"', "1e3", "3-5"]
    found = [
        one for name in names for one in records(f"sign:{name}:m4", (5, SIGNING, 1234), flash=1)
    ]
    tab = open_tab([*found, *records("sign:large:m4", flash=2)])
    tab.page.fill("#flash", "1")
    with tab.page.expect_download() as saved:
        tab.page.click("#crypto_sign [data-export=csv]")
    rows = list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["Scheme"] for row in rows} == {"'=1+2;'@x,\"é\"", "'1e3", "'3-5"}
    figures = [rows[0][title] for title in ("Sign (cycles)", "Sign, standard error", "RAM (bytes)")]
    assert figures == ["50500000", "2901149", ""]
    texts = [*"=+-@", ' "=x', "a; -b", "\x1b=x", "\u200b@x", "a\tb", "a-b", HOSTILE]
    assert tab.page.evaluate("texts => texts.map(asName)", texts) == [*map(csv_text, texts)]

    tab.page.click("#crypto_sign [data-export=copy]")
    tab.page.evaluate("document.body.append(document.createElement('textarea'))")
    tab.page.press("textarea", "Control+V")
    pasted = tab.page.input_value("textarea").splitlines()
    assert list(csv.DictReader(pasted, delimiter="\t")) == rows
    assert tab.faults == []


def test_a_long_table_in_a_narrow_window_and_on_paper(open_tab):
    sizes = range(2**32, 2**32 + 60)
    tab = open_tab(
        [one for n in sizes for one in records(f"kem:k{n}:m4", (n, n, n), (1, 2, 3), n, **SMALL)]
    )
    box, last = (
        tab.page.locator("#crypto_kem .scroll"),
        tab.page.locator("#crypto_kem thead th").last,
    )

    def last_column_ends():
        place = last.bounding_box()
        return place["x"] + place["width"]

    tab.page.set_viewport_size({"width": 360, "height": 740})
    assert last_column_ends() > 360
    more = tab.page.locator("#crypto_kem [data-pan='1']")
    while more.is_enabled():
        more.click()
    assert last_column_ends() <= 360

    box.evaluate("box => box.scrollTop = 600")
    tab.sort("crypto_kem", "NIST")
    assert box.evaluate("box => box.scrollTop") == 0

    tab.page.fill("#search", "k42")
    tab.page.check("#fit")
    tab.page.set_viewport_size({"width": 980, "height": 700})  # Letter, across, within the margins
    tab.page.emulate_media(media="print")
    assert last_column_ends() <= 980
    assert tab.page.is_visible("#view") and not tab.page.is_visible("#filters")
    assert tab.text("#view").startswith("Text: k42 · Only what is fit to deploy")
    assert tab.faults == []


def test_each_clock_has_its_time_and_static_ram_counts(open_tab):
    fast = replace(MODELLED, clock_hz=168_000_000)
    usual = records("kem:a:m4", (24000, 0, 0), (1, 2, 3), 9, alone={"static_ram": 1000})
    tab = open_tab([*usual, *records("kem:a:m4", (84000, 0, 0), under=fast)])
    assert tab.cells("crypto_kem", "Time", "RAM", "Static RAM") == [["1.00", "1,003", "1,000"]]
    tab.page.select_option("#clock", "168 MHz")
    assert tab.cells("crypto_kem", "Clock", "Time") == [["168 MHz", "0.50"]]
    assert (tab.points("ram"), tab.text("#summary")) == ([(1003, 84000)], "1 of 1 implementations.")


def test_nothing_that_fits_goes_unseen(open_tab):
    fast = replace(MODELLED, clock_hz=168_000_000)
    both = [*records("kem:a:m4", (1, 1, 1)), *records("kem:a:m4", (2, 2, 2), under=fast)]
    others = [*primitive("lms-small", "LMS"), *primitive("keccak", "Permutation")]
    tab = open_tab([*both, *records("kem:b:m4", (1, 1, 1)), *others])
    assert "another clock" not in tab.text("#summary")
    tab.page.check("#fit")
    tab.page.select_option("#kind", "Signatures")
    assert tab.cells("verifiers", "Set", "Time", "RAM", "Flash") == [
        ["LMS", "0.33", "300", "6,000"]
    ]
    tab.page.click("#clear")
    assert tab.column("primitives", "Operation") == ["Permutation"]
    tab.page.select_option("#kind", "Key encapsulation")
    tab.page.select_option("#clock", "168 MHz")
    assert tab.text("#summary").endswith("Timed only at another clock: 1.")


def test_a_ratio_that_varies_has_its_error(open_tab):
    ours = records("sign:a:m4", (1, SIGNING, 1))
    theirs = records("sign:a:m4f", (2, [2 * each for each in SIGNING], 2), origin=PEER)
    assert open_tab(ours + theirs).column("peers", "Ratio") == ["0.500", "0.500 ± 0.041", "0.500"]


def test_text_from_records_stays_text(open_tab):
    under = replace(MODELLED, commit=HOSTILE, compiler=HOSTILE, flags=HOSTILE, platform=HOSTILE)
    fields = SMALL | {"status": HOSTILE, "origin": HOSTILE, "under": replace(under, basis=HOSTILE)}
    hostile = records(f"kem:{HOSTILE}:{HOSTILE}", (1, 2, 3), (4, 5, 6), 7, **fields)
    short = records("kem:<b>&lt;</b>:m4", (900, 900, 900), (900, 900, 900), status="broken")
    tab = open_tab([*hostile, *short, *primitive(HOSTILE, HOSTILE)])
    assert "<b>&lt;</b>" in tab.page.locator("#ram-chart .textpoint").all_text_contents()
    assert tab.text("#primitives tbody th") == HOSTILE
    tab.page.select_option("#status", HOSTILE)
    assert tab.rows("crypto_kem")[0][:4] == [HOSTILE, f"{HOSTILE} {HOSTILE}", HOSTILE, HOSTILE]
    assert [HOSTILE] * 4 in [row[3:] for row in tab.rows("conditions")]
    assert tab.text("#ram-chart .ytitle") == f"Cycles, {HOSTILE}"
    assert tab.hover("ram")[:2] == [HOSTILE, f"{HOSTILE} ({HOSTILE})"]
    assert tab.page.locator("img, b").count() == 0
    assert tab.page.evaluate("window.ran") is None
    assert tab.faults == []


def test_modelled_and_measured_cycles_are_told_apart(open_tab):
    model = records("kem:a:m4", (1, 2, 3))
    tab = open_tab(model + records("kem:a:m4", (4, 5, 6), under=MEASURED))
    assert tab.text("#basis").startswith("Some cycles on this page are modelled")
    bases = {row[0]: row[3] for row in tab.rows("conditions")}
    rows = {(row[9], row[2], bases[row[-1]]) for row in tab.rows("crypto_kem")}
    assert rows == {("1", "modelled", "modelled"), ("4", "measured", "measured")}
    assert tab.text("#ram-chart-note") == "0 drawn; 2 without these figures"
    assert tab.faults == []


def test_one_record_without_cycles(open_tab):
    tab = open_tab(records("sign:a:m4", flash=5000))
    tab.page.fill("#flash", "5000")
    assert tab.rows("crypto_sign") == [["a", "m4", "", DASH, DASH, "5,000", *[DASH] * 10]]
    assert tab.page.locator("#charts, #basis, #operations").count() == 0
    assert tab.faults == []


def test_planted_requests_and_errors_are_noticed(open_tab):
    def noticed(edit):
        tab = open_tab(records("sign:a:m4", flash=5000), edit)
        return {fault.partition(":")[0] for fault in tab.faults}

    script = "<script>missing()</script>"
    assert noticed(lambda page: page + script) == {"console"}  # the page's policy refuses it
    planted = f'<img src="absent.png">{script}'
    unguarded = noticed(lambda page: page.replace("Content-Security-Policy", "none") + planted)
    assert unguarded >= {"request", "error"}
