"""The examples in docs/simulations.md."""

import yaml

from irtbook.course.definition.config import checked_config
from irtbook.studies import Simulation
from manual import blocks


def test_the_manuals_example_runs(capsys):
    exec(blocks("simulations.md", "python")["From Python"][0], {})
    assert "heavy_error" in capsys.readouterr().out


def test_the_manuals_entries_are_valid_designs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "studies").mkdir()
    (own,) = blocks("simulations.md", "python")["A study of your own"]
    (tmp_path / "studies/power.py").write_text(own)
    for (text,) in blocks("simulations.md", "yaml").values():
        for entry in checked_config(yaml.safe_load(text))["simulations"].values():
            design = {key: entry[key] for key in entry.keys() - {"replicates", "batch"}}
            assert Simulation.run(design, 1, [0]).failures.empty
