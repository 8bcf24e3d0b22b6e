"""The summary of a fit."""

from dataclasses import replace

from irt_support import (
    ratings,
)

from irtbook.models import fit


def test_the_summary_keeps_names_as_text():
    responses = ratings(8, 200, 4)
    result = fit(replace(responses, items=("<b>bold</b>", "$5 or $10", "a & b", "Q4")))
    assert f"AIC {result.aic:,.2f}" in repr(result)
    for html in (result._repr_html_(), result.summary()._repr_html_()):
        assert "&lt;b&gt;bold&lt;/b&gt;" in html
        assert "<b>" not in html
    error = result.estimates().iloc[0]["se"]
    assert f"{result.sd['side']:.3f} ({error:.3f})" in result.summary()
