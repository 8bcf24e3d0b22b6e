// Shows the state of the build, and reloads the page when it has changed.
// The scroll position, open sections and the values of controls are kept across the reload.
(() => {
  const loadedVersion = document.currentScript.dataset.version;
  const panel = document.body.appendChild(document.createElement("aside"));
  Object.assign(panel, { id: "preview", hidden: true, ariaLabel: "Preview" });
  panel.innerHTML = `<div><span role="status"></span><a></a><button aria-controls="preview-details"></button></div>
    <div id="preview-details" tabindex="0"><pre></pre><pre role="alert"></pre><pre></pre></div>`;
  const [heading, reviewLink, foldButton, details] = panel.querySelectorAll("span, a, button, #preview-details");
  const [running, failure, notices] = details.children;

  // The page gets room below its end, so that the panel covers none of its text. A reader who is at
  // the end stays there.
  new ResizeObserver(() => {
    const page = document.documentElement;
    const isAtEnd = scrollY > 0 && scrollY + innerHeight > page.scrollHeight - 2;
    page.style.setProperty("--preview-height", `${panel.offsetHeight}px`);
    if (isAtEnd) scrollTo(scrollX, page.scrollHeight);
  }).observe(panel);

  // The review copy shows the changes better than their messages do, so there the panel starts folded.
  const isInReview = location.pathname.startsWith("/review/");
  const FOLDED = `irtbook-preview folded${isInReview ? " in review" : ""}`;
  function layOut() {
    const isFolded = JSON.parse(sessionStorage.getItem(FOLDED)) ?? isInReview;
    foldButton.hidden = ![running, failure, notices].some((part) => part.textContent);
    details.hidden = isFolded || foldButton.hidden;
    foldButton.ariaExpanded = !isFolded;
    setText(foldButton, isFolded ? "Show" : "Hide");
  }
  foldButton.addEventListener("click", () => {
    sessionStorage.setItem(FOLDED, !details.hidden);
    layOut();
  });

  // Unchanged text is left alone, so that it can be selected and copied.
  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  const AFTER_FAILURE = {
    old: "The build failed, so this page is out of date.",
    current: "The build failed, but this page's text is up to date.",
  };
  function headingOf(state) {
    if (state.stopped) return "The preview has stopped. Start it again with: irtbook preview";
    if (state.building) return state.done ? `Building… ${state.done} jobs done` : "Building…";
    if (state.failure) return AFTER_FAILURE[state.page] ?? "The build failed.";
    if (state.notices?.length) return "The site is not complete.";
    return state.review ? "Something awaits your review." : "";
  }

  function show(state) {
    setText(heading, headingOf(state));
    const jobs = (state.running ?? []).map((job) => `Running ${job}`);
    if (state.waiting?.length) jobs.push(`Changed since this build began: ${state.waiting.join(", ")}`);
    setText(running, jobs.join("\n"));
    // While a build runs, the last one's messages may already be untrue.
    setText(failure, (!state.building && state.failure) || "");
    setText(notices, ((!state.building && state.notices) || []).join("\n"));
    reviewLink.hidden = !state.review || state.building;
    if (state.review) reviewLink.href = state.review;
    setText(reviewLink, state.review?.endsWith("/") ? "Review the changes" : "Review this page");
    panel.className = failure.textContent ? "failed" : notices.textContent || !reviewLink.hidden ? "waiting" : "";
    panel.hidden = !heading.textContent;
    layOut();
  }

  // Ids and positions change with every edit, so elements are identified by their text.
  const textOf = (element) => element?.textContent.trim().replace(/\s+/g, " ").slice(0, 120) ?? "";
  const namesOf = (element) => {
    if (element.matches("textarea")) return [element.defaultValue];
    if (element.matches("details")) return [textOf(element), textOf(element.firstElementChild), ""];
    const control = `${element.closest(".widget")?.closest("[id]")?.id ?? ""} ${element.dataset.control ?? ""}`;
    return element.type === "radio" ? [`${control} ${textOf(element.labels[0])}`, control] : [control];
  };
  // Returns each matching element with its keys, the most specific first. The later keys identify an
  // element whose text was edited. They match only if the same number of elements share the name.
  const keyed = (selector, names) => {
    const sharing = new Map();
    const named = [...document.querySelectorAll(selector)].map((element) => [
      element,
      names(element).map((name, level) => {
        const kind = `${element.tagName} ${level} ${name}`;
        sharing.set(kind, (sharing.get(kind) ?? 0) + 1);
        return [kind, sharing.get(kind)];
      }),
    ]);
    const key = ([kind, position], level) => `${kind} ${position}/${level ? sharing.get(kind) : ""}`;
    return named.map(([element, kinds]) => [element, kinds.map(key)]);
  };
  const byKey = (elements) => new Map(elements.flatMap(([element, keys]) => keys.map((key) => [key, element])));
  const controls = () => keyed("main :is(details, input, select, textarea)", namesOf);
  const blocks = () => keyed("article :is(h1, h2, h3, h4, p, li, figcaption, summary, tr, pre)", (block) => [textOf(block)]);
  const optionsOf = (input) => JSON.parse(input.dataset.options ?? "null") ?? [...input.options].map(textOf);
  const store = `irtbook-preview ${location.pathname}`;

  // Only states that differ from these are restored, so that a new default in the source is shown.
  const initialStates = new Map(controls().map(([element]) => [element, stateOf(element)]));
  function stateOf(element) {
    if (element.matches("details")) return element.open;
    if (element.matches("[type=radio], [type=checkbox]")) return element.checked;
    return element.matches("[data-options], select") ? optionsOf(element)[element.value] : element.value;
  }

  function setState(element, state) {
    if (element.matches("details")) return (element.open = state);
    if (element.matches("[type=radio], [type=checkbox]")) element.checked = state;
    else if (!element.matches("[data-options], select")) element.value = state;
    else if (optionsOf(element).includes(state)) element.value = optionsOf(element).indexOf(state);
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function remember() {
    const states = controls()
      .filter(([element]) => stateOf(element) !== initialStates.get(element) && (element.type !== "radio" || element.checked))
      .map(([element, keys]) => [keys, stateOf(element)]);
    // List the blocks in view, then those above. After the reload, the first of them that still
    // exists is scrolled to the same position.
    const tops = blocks()
      .filter(([block]) => block.checkVisibility())
      .map(([block, [key]]) => [key, block.getBoundingClientRect().top]);
    const place = [...tops.filter(([, top]) => top >= 0 && top < innerHeight), ...tops.filter(([, top]) => top < 0).reverse()];
    sessionStorage.setItem(store, JSON.stringify({ states, place: scrollY ? place : [] }));
  }

  async function restore() {
    const saved = JSON.parse(sessionStorage.getItem(store));
    sessionStorage.removeItem(store);
    if (!saved || performance.getEntriesByType("navigation")[0].type !== "reload") return;
    const now = byKey(controls());
    for (const [keys, state] of saved.states) {
      const element = keys.map((key) => now.get(key)).find(Boolean);
      if (element) setState(element, state);
    }
    await document.fonts.ready;
    const found = byKey(blocks());
    const [key, top] = saved.place.find(([key]) => found.get(key)?.checkVisibility()) ?? [];
    if (key) scrollBy(0, found.get(key).getBoundingClientRect().top - top);
  }

  async function poll() {
    try {
      const state = await (await fetch(`/_preview/state.json?${location.pathname}`)).json();
      // A build may take a page away for a moment, as when it replaces the review copy.
      const isPassing = state.building && state.page === "missing";
      if (state.version !== loadedVersion && !isPassing) return location.reload();
      show(state);
    } catch {
      show({ stopped: true });
    }
    setTimeout(poll, 100);
  }
  addEventListener("pagehide", remember);
  addEventListener("load", () => restore().finally(poll));
})();
