// The panel that shows the code behind a number, and what that code loads. A click or focus opens
// it. Tab stops at one number in each section, and the arrow keys reach the others. Enter moves
// into the panel, and Escape closes it.
{
  const MARGIN = 8;
  const TALLEST = 400;
  const pages = JSON.parse(document.getElementById("origins").textContent);
  const panel = make("div", { id: "origin", className: "origin", role: "dialog", tabIndex: -1, hidden: true });
  panel.ariaLabel = words.origin_label;
  document.body.append(panel);
  let opened = null;

  const heading = ([name, value, , , error, meaning]) =>
    make("p", {}, make("strong", { textContent: name }), ` = ${value}`, error ? ` (${words.origin_error} ${error})` : "",
      ...(meaning ? [make("br", {}), meaning] : []));

  // The build records each source in English, so its opening words are translated here. The first
  // match wins, so longer openings come first.
  const OPENINGS = {
    "Seed set in the code": "origin_typed_seed",
    "Seed of this page": "origin_page_seed",
    "Seed of the folds of": "origin_folds_seed",
    "Seed of": "origin_seed",
    "Settings in the config": "origin_settings",
    Sample: "origin_sample",
    Data: "origin_data",
  };
  const translated = (source) => {
    const opening = Object.keys(OPENINGS).find((each) => source.startsWith(each));
    return opening ? words[OPENINGS[opening]] + source.slice(opening.length) : source;
  };

  // All that is known is that the code loads these, so the note never says that the number needs them.
  const sources = (origins) => {
    const note = (key) => make("p", { className: "note", textContent: words[key] });
    if (origins.some((origin) => !origin.sources)) return [note("origin_unknown")];
    const named = [...new Set(origins.flatMap((origin) => origin.sources))];
    if (!named.length) return [note("origin_none")];
    const lines = named.map((source) => {
      const [text, textContent = ""] = translated(source).split(/(?=\b[0-9a-f]{64}$)/);
      return make("p", { className: "source" }, text, make("span", { className: "digest", textContent }));
    });
    return [note("origin_shared"), ...lines];
  };

  // Lists the whole cell that named the value, and from earlier cells only the lines of its origin.
  const listing = (cells, origins) => {
    const spans = origins.flatMap((origin) => origin.lines);
    const naming = origins.map((origin) => origin.cell);
    const shown = [...new Set([...spans.map(([cell]) => cell), ...naming])].filter((cell) => cells[cell]);
    return shown.sort((a, b) => a - b).map((cell) => {
      const isMarked = (line) => spans.some(([each, first, last]) => each === cell && first <= line && line <= last);
      const lines = cells[cell].map((innerHTML, index) => {
        if (isMarked(index + 1)) return make("mark", { innerHTML });
        if (naming.includes(cell)) return make("span", { innerHTML });
        return isMarked(index) ? make("span", { className: "gap", textContent: "⋯" }) : "";
      });
      const block = make("pre", {}, ...lines);
      if (block.lastElementChild.className === "gap") block.lastElementChild.remove();
      return block;
    });
  };

  // Puts the panel below the number, or above it if there is more room, and fits it to that room.
  const place = () => {
    const box = opened.getBoundingClientRect();
    const top = Math.max(0, document.querySelector(".bar")?.getBoundingClientRect().bottom ?? 0);
    const [above, below] = [box.top - top, innerHeight - box.bottom].map((room) => room - 2 * MARGIN);
    panel.style.maxHeight = `${TALLEST}px`;
    const goesAbove = panel.offsetHeight > below && above > below;
    panel.style.maxHeight = `${Math.min(TALLEST, goesAbove ? above : below)}px`;
    const widest = document.documentElement.clientWidth - panel.offsetWidth - MARGIN;
    panel.style.left = `${scrollX + Math.max(MARGIN, Math.min(box.left - 24, widest))}px`;
    panel.style.top = `${scrollY + (goesAbove ? box.top - panel.offsetHeight - MARGIN : box.bottom + MARGIN)}px`;
  };

  const close = () => {
    opened?.classList.remove("open");
    opened?.removeAttribute("aria-describedby");
    opened = null;
    panel.hidden = true;
  };

  const open = (quote) => {
    close();
    const traced = JSON.parse(quote.dataset.origin);
    const page = pages[traced[0][2]];
    const origins = traced.map(([, , , number]) => page.origins[number]);
    const about = make("div", { id: "origin-about", className: "about" }, ...traced.map(heading), ...sources(origins));
    const code = make("div", { className: "lines", tabIndex: -1 }, ...listing(page.cells, origins));
    panel.replaceChildren(about, code, make("p", { className: "keys", textContent: words.origin_keys }));
    opened = quote;
    quote.classList.add("open");
    quote.setAttribute("aria-describedby", about.id);
    panel.hidden = false;
    // The browser scrolls to a focused number only after this handler, which is too late for place().
    quote.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    place();
    const last = [...code.querySelectorAll("mark")].at(-1);
    if (last) code.scrollTop = last.offsetTop + last.offsetHeight + MARGIN - code.clientHeight;
  };

  // Leaves out the elements in a closed fold or tab.
  const inView = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());

  // Makes one number in each section a tab stop. This runs before each Tab, because folds open and
  // widgets replace their numbers.
  const setStops = () => {
    const sections = [[]];
    for (const each of inView("main h2, .quote")) {
      if (each.matches("h2")) sections.push([]);
      else sections.at(-1).push(each);
    }
    for (const quote of document.querySelectorAll(".quote[tabindex='0']")) quote.tabIndex = -1;
    for (const numbers of sections.filter((numbers) => numbers.length)) {
      (numbers.find((quote) => quote === document.activeElement) ?? numbers[0]).tabIndex = 0;
    }
  };

  const focus = (quote) => {
    if (!quote.hasAttribute("tabindex")) quote.tabIndex = -1;
    quote.focus();
  };

  document.addEventListener("click", ({ target }) => {
    const quote = target.closest(".quote");
    if (!quote) return void (panel.contains(target) || close());
    focus(quote);
    open(quote);
  });

  document.addEventListener("focusin", ({ target }) => {
    if (target.matches?.(".quote")) open(target);
    else if (!panel.contains(target)) close();
  });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "Escape" && opened) {
      opened.focus({ preventScroll: true });
      close();
    } else if (key === "Tab") {
      if (panel.contains(target)) opened.focus({ preventScroll: true }); // Tab then moves on from the number
      setStops();
    } else if (key === "Enter" && target.matches(".quote")) {
      open(target);
      panel.querySelector(".lines").focus();
    } else if ((key === "ArrowRight" || key === "ArrowLeft") && target.matches(".quote")) {
      const numbers = inView(".quote");
      focus(numbers[numbers.indexOf(target) + (key === "ArrowRight" ? 1 : -1)] ?? target);
      event.preventDefault();
    }
  });

  addEventListener("resize", () => opened?.isConnected && place());
  addEventListener("DOMContentLoaded", setStops);
}
