"""The rules for typed numbers. In an example, «…» marks exactly what must be flagged."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from irtbook.quotes.typed import OTHER, VALUE, Allowed, in_code, in_formula, in_text

SCALE = Allowed(scale=range(1, 6))
LABELLED = Path(__file__).with_name("prose.tsv").read_text(encoding="utf-8").splitlines()[1:]


def agrees(rule, example, allowed=SCALE, **context):
    text = marked = re.sub("[«»]", "", example)
    for found in reversed(rule(text, allowed, **context)):
        marked = f"{marked[: found.start]}«{found.text}»{marked[found.end :]}"
    assert marked == example


@pytest.mark.parametrize("line", LABELLED)
def test_the_labelled_sentences(line):
    label, sentence = line.replace("*", "").split("\t")
    found = [x for tex in re.findall(r"\$(.+?)\$", sentence) for x in in_formula(tex, SCALE)]
    found += [x for code in re.findall("`(.+?)`", sentence) for x in in_code(code, SCALE)]
    found += in_text(re.sub(r"\$.+?\$|`.+?`", OTHER, sentence), SCALE)
    assert bool(found) == (label == "result")


@pytest.mark.parametrize(
    "example",
    [
        "They correlate «.68», or «−0.3», or r=«-.2», or «0,69».",
        "About «5%» and «3» percent, «4 %», «2» percentage points, «½» or «2»/3.",
        "It is «100»× faster, «3»x cheaper, after «2»ms.",
        "C10 has r«0.68», and KR-20 was «.87»; SD-«12» is no name.",
        "Items C10 and Q81A, lme4, the 2PL and 3-PL, SHA-256, SF-36, θ₁ and S1WantCurse.",
        # Parts and things that are numbered
        "See Sections 2.3 and 4.1, pp. 67–98, Eq. (12), §7, Fig. 3b and problem 14.",
        "Items 7, 12 and 19 misfit; in Table 12, «18» do. Studies 1 and 2, «18» students each.",
        "We gave each group «12» items, and the model «14» parameters; most items («12») fit.",
        "Item 7 has «2.4», the model «0.68», and weeks 10–12 are free.",
        "Three aims: (1) to fit, (2) to check. The mean (SD) was «12» («7»).",
        "7. Problems",
        "2.3 Fitting the model",
        "As others found [12], the interval [«12», «15»] is wide.",
        "Take EDUC 252 in the 2nd term, with R 4.5.3 or Python 3.12. AIC «8124», GRM «8129».",
        "She ranked «12»th; the 90th percentile is «41».",
        "Take Psychology 5323, or PSYC 201 and 210; read pp. 9–12; 30–35. Grant 0123, the 9Q.",
        "Weeks 3 and 4 Rating Scales",
        # Dates and times
        "On 19 January 2027, 1/19/27 or Sept. 8–12, at 9:30 or 2–4 pm; in May «18» students came.",
        "From 1998 to 2004, in the 1990s and 2014–15, the 2015 cycle and Lord (1980a, 1983).",
        "The AIC («2012») fell by «1999» points, among «2014» people; N = «1987».",
        "Psychometrika, 47(2), 149–174. doi:10.1037/a0028111, https://example.org/2025/04",
        # Designs, levels and scales
        "A 7-point Likert scale in a 2 × 3 design; a «7»-point gain on a «30»-item test.",
        "With 95% CIs, 50% and 90% credible intervals, at the 5% level; «95%» agreed.",
        "Rated on a scale from 1 to 7, or from 0 (never) to 10 (always), where 7 = often.",
        "It has mean 0 and SD 1, and lies between 0 and 1; we fix its variance at 1.",
        # The scale's labels
        "A 3 gives less than a 5 does; (4, 5) agree, 1s and 2s do not, and 3 is the midpoint.",
        "Whoever ticks 3 stops there, but she answered «3» items and left «2» blank answers.",
        "The median was «4», only «2» misfit, and «3» of them took «2» to «4» seconds.",
        f"It leads by «2», with df = «4»: «3» of {VALUE}.",
        "A «3»-item form, with a cutoff of either «3» or «4».",
        # Words
        "Thousand Oaks: Sage. «Forty» Students came.",
        "«Twenty-five» people, «two hundred and six» answers, a «dozen» items; hundreds more.",
        "«A third» of them, «three quarters» overall, nearly «half», «one in five».",
        "A third model, the second half of the test, a half-normal prior, one of the two.",
        "«Five percent» rose by «two percentage points», or «two and a half» logits.",
        f"«Two out of three» agree, and «four of the» {VALUE} items, only «one of the six».",
        "It is «twice» as fast, «three times» larger; fit it twice, in three steps.",
        "«Two» items were removed, and we retained «three» factors. Three people read it.",
        "An eleven-point scale, chapter twelve, the twenty-first century.",
    ],
)
def test_text(example):
    agrees(in_text, example)


def test_a_label_passes_only_on_a_page_with_that_scale():
    agrees(in_text, "A «3» is the midpoint, and items are coded 0 or 1.", Allowed())
    agrees(in_text, "From −2 to 2, but not «3».", Allowed(range(-2, 3)))


def test_words_are_told_from_digits():
    assert [found.in_words for found in in_text("Forty of 90", SCALE)] == [True, False]


@pytest.mark.parametrize(
    "example",
    [
        r"r = «0.68», «82{,}598», «1,200», «95\%», «.5»",
        r"r = «0,69»",
        r"r \approx «0{,}69»",
        r"n_{\text{women}} = «8»",
        r"F(2, 57) = «9»",
        r"\chi^2_{23} = «4», \quad \mathit{df} = «3»",
        r"\hat\sigma = «2»",
        r"\ell = «-41144»",
        "«316»",
        r"\frac{1}{1 + e^{-10 x}}, y_{12} \in \{0,1\}, \theta \sim N(0,1)",
        r"\sum_{n=1}^{20} x_n, k = 1,2,3, n = 2, \dots, 20",
        r"T = 50 + 10 z, \theta = -2, SD = 1",
        r"a \\[0.5em] b \hspace{1.5cm} \tag{2.1} 95\%\ \text{CI}",
    ],
)
def test_formulas(example):
    agrees(in_formula, example)


def test_a_supposition_may_have_whole_numbers():
    agrees(in_formula, "N = 500", before="Suppose that ")
    agrees(in_formula, "N = «500»", before="Suppose so. We had ")


@pytest.mark.parametrize(
    "example",
    [
        "«0.71»",
        "«316»",
        "N = «316»",
        "t(28) = «2.1», p < «.05»",
        "AIC=«8124»",
        "nAGQ = 0",
        "seed = 42",
        "n=500",
        "fit(data, tolerance=0.01)",
        "-99",
        "3.11.2",
    ],
)
def test_backticks(example):
    agrees(in_code, example)


def test_a_listed_constant_passes_wherever_it_stands_and_nothing_longer_does():
    allowed = Allowed(constants=["1.96", "p < .05", "45 minutes", "18-24", "10%", "two thirds", ""])
    agrees(in_text, "1.96, not «11.96» or «1.965» or «1.96%»; P<.05, not r = «.05».", allowed)
    agrees(in_text, "45 minutes for «45» people aged 18–24. Two thirds, 10 %.", allowed)
    agrees(in_formula, r"z = 1.96,\ p\,<\,.05, 10\%, «0.7»", allowed)
    agrees(in_code, "p < .05", allowed)


@given(
    lead=st.sampled_from(["", "Item 7: ", "In 2012, ", "See Table 2, ", "The model ", "A 3, "]),
    value=st.floats(-1e6, 1e6),
    spec=st.sampled_from([".2f", ",.1f", ".0%"]),
    tail=st.sampled_from(["", ".", " points", " of them", ")"]),
)
def test_no_neighbour_excuses_a_decimal_or_a_percentage(lead, value, spec, tail):
    number = format(value, spec)
    assert number in [found.text for found in in_text(lead + number + tail, SCALE)]


PIECES = [*"0159 .,-%()[]{}=\\_^/:", "Table ", "items ", " of ", "one ", "half", "2012", "N", VALUE]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_finds_that_lie_in_it_in_order(text):
    for rule in (in_text, in_formula, in_code):
        found = rule(text, SCALE)
        assert all(text[x.start : x.end] == x.text != "" for x in found)
        assert [x.start for x in found] == sorted(x.start for x in found)
