// A small Python editor for live cells. The reader types in a text area, which lies over a copy
// of its text with syntax colours and line numbers. Tab still moves the focus, for keyboard users,
// so Enter indents the new line instead.
function makeEditor(textarea) {
  const copy = textarea.parentElement.querySelector("code");
  const KEYWORDS = `False None True and as assert break class continue def del elif else except finally
    for from global if import in is lambda nonlocal not or pass raise return try while with yield`;
  const KINDS = ["c1", "s", "m", "k"]; // Pygments' classes, in the order of TOKEN's groups
  const TOKEN = new RegExp(
    String.raw`(#.*)|("{3}[^]*?"{3}|'{3}[^]*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|` +
      String.raw`\b(\d[\d_]*\.?\d*(?:e-?\d+)?)|\b(${KEYWORDS.split(/\s+/).join("|")})\b|\w+|[^]`,
    "g",
  );

  const highlight = () => {
    const newLine = () => make("span", { className: "line" });
    const lines = [newLine()];
    for (const [token, ...groups] of textarea.value.matchAll(TOKEN)) {
      const className = KINDS[groups.findIndex(Boolean)];
      token.split("\n").forEach((part, position) => {
        if (position) lines.push(newLine());
        if (part) lines.at(-1).append(className ? make("span", { className }, part) : part);
      });
    }
    copy.replaceChildren(...lines);
    copy.normalize();
    textarea.scrollTop = 0; // the text area scrolls to a new last line before the copy has grown
  };

  textarea.addEventListener("input", highlight);
  textarea.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
    const line = textarea.value.slice(0, textarea.selectionStart).split("\n").pop();
    const indentation = line.match(/^ */)[0] + (/^[^#]*:\s*$/.test(line) ? "    " : "");
    // execCommand is used because the reader can undo it, unlike setRangeText.
    if (document.execCommand("insertText", false, `\n${indentation}`)) event.preventDefault();
  });
  textarea.readOnly = false;
  highlight();

  return { highlight, markLine: (line) => copy.children[line - 1]?.classList.add("failed") };
}
