// Sorts a table when the reader clicks a column's heading: first ascending, then descending, then
// in the original order. Tab stops once at a table, and the arrow keys move between its headings.
{
  const language = document.documentElement.lang;

  // Returns the number that a cell begins with, or NaN. It reads cells such as "0.028 (0.004)", "< .001" and "12%".
  const numberIn = (cell) => {
    const shown = cell.textContent.trim().replaceAll("−", "-").replace(/,(?=\d{3})/g, "");
    const [, digits, percent] = shown.match(/^[<>≤≥≈±$€£ ]*([-+]?\d*\.?\d+(?:e[-+]?\d+)?)(\s?%)?(?!\p{L})/iu) ?? [];
    if (!digits) return NaN;
    return Number(cell.querySelector("data")?.value ?? digits / (percent ? 100 : 1));
  };

  // Compares two cells as text, and any numbers in that text by value. Intl.Collator would put
  // "±0.028" after "±0.19", because it compares 28 with 19.
  const compareText = (a, b) => {
    const [left, right] = [a, b].map((cell) => cell.textContent.trim().split(/(\d+(?:\.\d+)?)/));
    const orders = left.map((part, at) => (at % 2 ? part - right[at] : part.localeCompare(right[at] ?? "", language)));
    return orders.find(Boolean) ?? left.length - right.length;
  };

  // In either direction, numbers come first, then text, and empty cells last.
  const compare = (a, b, direction) => {
    const kind = (cell) => (!isNaN(numberIn(cell)) ? 0 : /^[–—-]?$/.test(cell.textContent.trim()) ? 2 : 1);
    return kind(a) - kind(b) || direction * (numberIn(a) - numberIn(b) || compareText(a, b));
  };

  const unsortable = '.widget table, .live table, [data-sort="false"], :has([rowspan], [colspan])';
  for (const table of document.querySelectorAll(`article table:not(${unsortable})`)) {
    const body = table.tBodies[0];
    if (table.tHead?.rows.length !== 1 || !(body?.rows.length > 3)) continue;
    const original = [...body.rows];
    const headers = [...table.tHead.querySelectorAll("th")].filter(
      (header) => header.textContent.trim() && !header.querySelector(".quote, a"),
    );
    const buttons = headers.map((header, position) =>
      header.appendChild(
        make("button", { type: "button", className: "sort", tabIndex: position ? -1 : 0 }, ...header.childNodes),
      ),
    );
    const notice = make("p", { className: "sorted", hidden: true });
    (table.closest(".scrolling") ?? table).after(notice);

    const sort = (header, direction) => {
      for (const other of headers) other.ariaSort = null;
      const at = header.cellIndex;
      body.append(...original.toSorted((a, b) => direction && compare(a.cells[at], b.cells[at], direction)));
      notice.hidden = !direction;
      if (!direction) return;
      header.ariaSort = direction > 0 ? "ascending" : "descending";
      const onclick = () => {
        sort(header, 0);
        header.firstChild.focus();
      };
      const restore = make("button", { type: "button", onclick }, words.unsort);
      notice.replaceChildren(say("sorted_by", { column: header.textContent }), " ", restore);
    };

    buttons.forEach((button, position) => {
      const header = headers[position];
      button.onclick = () => sort(header, { ascending: -1, descending: 0 }[header.ariaSort] ?? 1);
      button.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
      button.onkeydown = (event) => {
        const neighbour = buttons[position + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
        if (!neighbour || event.altKey || event.metaKey) return;
        event.preventDefault();
        neighbour.focus();
      };
    });
  }
}
