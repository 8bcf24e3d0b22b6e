// Shows the state of the build, and reloads the page when the site has changed.
// The scroll position, open sections and the values of controls are kept across the reload.
(() => {
  const loadedVersion = document.currentScript.dataset.site;
  const add = (parent, tag, style) => {
    const element = parent.appendChild(document.createElement(tag));
    element.style.cssText = style;
    return element;
  };
  const panel = add(
    document.body,
    "aside",
    "position: fixed; inset: auto 0 0; z-index: 1000; max-height: 50vh; overflow: auto;" +
      "padding: 0.6rem 1.2rem; color: #fff; font: 15px/1.45 system-ui, sans-serif",
  );
  Object.assign(panel, { id: "preview", hidden: true, tabIndex: 0, ariaLabel: "Preview" });
  const status = add(panel, "div", "font-weight: 600");
  const failure = add(panel, "div", "white-space: pre-wrap; font: 14px/1.5 ui-monospace, monospace");
  status.role = "status";
  failure.role = "alert";

  function show(heading, message) {
    // Unchanged text is left alone, so that it can be selected and copied.
    if (status.textContent !== heading) status.textContent = heading;
    if (failure.textContent !== message) failure.textContent = message;
    panel.style.background = message ? "#7a1712" : "#263042";
    panel.hidden = !heading;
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
      const state = await (await fetch("/_preview/state.json")).json();
      if (state.building) show(`Building… ${state.progress}`, state.failure);
      else if (state.site !== loadedVersion) return location.reload();
      else show(state.failure && "The build failed, so this page is out of date.", state.failure);
    } catch {
      show("The preview has stopped. Start it again with: irtbook preview", "");
    }
    setTimeout(poll, 100);
  }
  addEventListener("pagehide", remember);
  addEventListener("load", () => restore().finally(poll));
})();
