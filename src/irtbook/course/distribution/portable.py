"""The cell that lets a downloaded notebook run away from its course, and what it may carry.

Only a source marked public gives away its address, its checksum, the ids of a sample and the files
that go with it. For any other the notebook names files that the reader must bring.
"""

import copy
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from pprint import pformat
from typing import TYPE_CHECKING, Any

from irtbook.course.definition.course import REPLICATES, Course
from irtbook.course.definition.loadable import entries_of, sources_of
from irtbook.course.layout import NOTEBOOKS
from irtbook.course.receipts.uses import Uses, is_installed
from irtbook.data.settings.declarations import USUAL_IDS, named_files
from irtbook.data.sources import Source
from irtbook.functions import function_file, split_reference

if TYPE_CHECKING:
    from irtbook.course.definition.loads import Load
    from irtbook.quotes.notebooks.notebook import Notebook
    from irtbook.site.words import Words

WORK = Path("irtbook-work")  # beside the downloaded notebook


def portable_config(course: Course, loads: Sequence["Load"]) -> dict[str, Any]:
    """The part of the config that these loads use, and the small files to carry with it."""
    used: dict[str, Any] = {key: course.config[key] for key in ("seed", "folds")}
    carried: dict[str, str] = {}  # the file in the course, by its place under WORK

    def use(section: str, name: str) -> Any:
        entry = copy.deepcopy(course.entry(section, name))
        return used.setdefault(section, {}).setdefault(name, entry)

    def carry(path: str) -> str:
        place = Path(path).as_posix() if _is_inside(Path(path)) else Path(path).name
        carried[place] = path
        return (WORK / place).as_posix()

    for load in loads:
        for section, name in entries_of(course, load.kind, load.arguments):
            use(section, name)
    for name, dataset in used.get("datasets", {}).items():
        sources = course.sources(name)
        is_public = all(entry.get("public") for _, entry in sources)
        place = carry if is_public else _brought
        if not is_public and "where" in dataset:
            ids = {str(column).casefold() for column in (dataset.get("id"), *USUAL_IDS)}
            dataset["where"] |= {key: [] for key in dataset["where"] if key.casefold() in ids}
        dataset |= {
            key: place(value) for key, value in dataset.items() if named_files({key: value})
        }
        if "prepare" in dataset:
            dataset["prepare"]["script"] = place(dataset["prepare"]["script"])
        is_inline = isinstance(dataset["source"], dict)
        if is_inline:
            dataset["source"] = _portable_source(*sources[0])
        for source, _ in sources[is_inline:]:
            use("sources", source)
    for name, entry in used.get("sources", {}).items():
        used["sources"][name] = _portable_source(name, entry)
    for entry in used.get("simulations", {}).values():
        entry["study"] = _moved(entry["study"], carry)
    for name, entry in used.get("steps", {}).items():
        is_public = all(source.get("public") for _, source in sources_of(course, "step", (name,)))
        entry["function"] = _moved(entry["function"], carry if is_public else _brought)
        entry |= {"files": [*map(_brought, entry["files"])]} if "files" in entry else {}
    return {"config": used, "carried": carried}


def _brought(path: str) -> str:
    """The reader puts it beside the notebook. Its place on this machine is private."""
    return Path(path).name


def _moved(reference: str, place: Callable[[str], str]) -> str:
    file, function = split_reference(reference) if function_file(reference) else ("", "")
    return f"{place(file)}:{function}" if file else reference


def _portable_source(name: str, entry: dict[str, Any]) -> dict[str, Any]:
    source = Source.from_config(name, entry)
    if source.kind == "rdatasets" or (entry.get("public") and source.kind != "file"):
        return {key: value for key, value in entry.items() if key != "public"}
    # Even the last part of an address can be its secret, and a file's folder is private.
    file = source.file.name if source.kind == "file" else f"{name}{_suffix(source.file)}"
    return {"file": file} | ({"credit": source.credit} if source.credit else {})


def _suffix(file: Path) -> str:
    return file.suffix if re.fullmatch(r"\.[a-z]{2,7}", file.suffix) else ".csv"


def set_up_cell(
    page: str, notebook: "Notebook", portable: dict[str, Any], ran: Uses, words: "Words"
) -> str:
    """`ran` is what the page's kernel used, among which are the lesson's own modules."""
    if not notebook.code:
        return ""
    files = {place: _text(Path(path)) for place, path in portable["carried"].items()}
    for place, path in portable["carried"].items():
        if path.endswith(".py"):  # with what it imports, from beside it or from the course's folder
            folders = dict.fromkeys([Path(path).parent, Path()])
            for module, text in _imported_from(folders, files[place]).items():
                files.setdefault(module, text)

    shown = "\n".join(cell.source for cell in notebook.code if not cell.removed)
    own = [Path(key) for key, state in ran.files.items() if state and not is_installed(key)]
    modules = _named_in(shown, [path for path in own if path.suffix == ".py" and _is_inside(path)])
    beside = {
        p.relative_to(NOTEBOOKS).as_posix(): _text(p) for p in modules if NOTEBOOKS in p.parents
    }
    modules_elsewhere = {p.as_posix(): _text(p) for p in modules if NOTEBOOKS not in p.parents}

    given = {"files": files, "helpers": beside, "library": modules_elsewhere}
    lines = [f"{name} = {_as_code(texts)}\n" for name, texts in given.items() if texts]
    arguments = "".join(f", {name}={name}" for name, texts in given.items() if texts)
    return (
        f"{_comment(words('set_up_comment'))}\n"
        "from irtbook.lesson import run_standalone\n\n"
        f"{_editable(portable['config'], words)}{''.join(lines)}"
        f"run_standalone(config{arguments}, page={page!r})"
    )


def _named_in(code: str, modules: list[Path]) -> list[Path]:
    """Those that the code names, and that they name: a removed cell's modules stay behind."""
    found: list[Path] = []
    while more := [
        path
        for path in modules
        if path not in found
        and re.search(
            rf"\b{re.escape(path.parent.name if path.stem == '__init__' else path.stem)}\b", code
        )
    ]:
        found += more
        code = "\n".join([code, *map(_text, more)])
    return sorted(found)


def _imported_from(folders: Iterable[Path], code: str) -> dict[str, str]:
    """The text of the course's modules that the code imports, directly or not, by path."""
    found: dict[str, str] = {}
    waiting = [code]
    while waiting:
        statements = re.findall(r"(?m)^\s*(?:from\s+([\w.]+)\s+)?import\s+(.*)", waiting.pop())
        for package, names in statements:
            for name in re.findall(r"[\w.]+", names):
                parts = [part for part in f"{package}.{name}".split(".") if part]
                stems = [Path(at, *parts[: n + 1]) for at in folders for n in range(len(parts))]
                for path in (
                    p for stem in stems for p in (Path(f"{stem}.py"), stem / "__init__.py")
                ):
                    if path.as_posix() not in found and _is_inside(path) and path.is_file():
                        found[path.as_posix()] = _text(path)
                        waiting.append(found[path.as_posix()])
    return found


def _is_inside(path: Path) -> bool:
    return not path.is_absolute() and ".." not in path.parts


def _text(path: Path) -> str:
    """Whatever the file holds, it comes out of the notebook as it went in."""
    return path.read_bytes().decode(errors="surrogateescape")


def _as_code(texts: dict[str, str]) -> str:
    return "{\n" + "".join(f"    {name!r}: {text!r},\n" for name, text in texts.items()) + "}"


def _comment(text: str) -> str:
    return " ".join(["#", *text.split()])


def _editable(config: dict[str, Any], words: "Words") -> str:
    """The config as code, with the sizes of its simulations set apart at the top."""
    config = copy.deepcopy(config)
    sizes = {
        name: ({"respondents": entry.pop("respondents")} if "respondents" in entry else {})
        | {"replicates": entry.pop("replicates", REPLICATES)}
        for name, entry in config.get("simulations", {}).items()
    }
    rest = f"config = {pformat(config, width=100, sort_dicts=False, compact=True)}\n"
    if not sizes:
        return rest
    listed = "".join(f"    {name!r}: {size},\n" for name, size in sizes.items())
    return (
        f"{_comment(words('sizes_comment'))}\n"
        f"sizes = {{\n{listed}}}\n\n{rest}"
        "for name, size in sizes.items():\n    config['simulations'][name] |= size\n"
    )
