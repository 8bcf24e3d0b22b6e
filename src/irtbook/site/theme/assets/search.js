// The search box. A section is a hit if each word of the query begins some word in it. The hit
// links to the passage of that section that matches best.
{
  const search = document.querySelector(".search");
  const [input, hits] = search.children;
  const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron
    pi rho sigma sigma tau upsilon phi chi psi omega`.split(/\s+/);
  // A number counts as one word, and so does each Greek letter.
  const WORD = /[\p{Script=Greek}]|\d+(?:[.,]\d+)*|(?:(?!\p{Script=Greek})[\p{L}\p{M}])+(?:['’ʼ]\p{L}+)?/gu;
  // Ignores case, accents, apostrophes and commas, and spells out Greek letters, so "theta" finds θ.
  const normalise = (word) =>
    word
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}'’ʼ,]/gu, "")
      .replace(/[α-ω]/, (letter) => GREEK[letter.codePointAt(0) - 0x3b1]);
  const wordsOf = (text) => (text.match(WORD) ?? []).map(normalise);
  let loading;

  const loadSections = async () => {
    await loadScript("assets/search-index.js");
    return searchPages.flatMap(({ page, title, sections }) =>
      sections.map((section, position) => ({
        page,
        title: position ? `${title} › ${section[0][1]}` : title,
        passages: section.map(([number, text]) => ({ number, text, words: wordsOf(text) })),
      })),
    );
  };

  // Scores a passage. A whole word scores more than the beginning of one, and the query's words
  // together in their order score most.
  const scorePassage = (passage, query) => {
    const counts = query.map((term) =>
      passage.words.reduce((sum, word) => sum + (word === term ? 1 : 0.3 * word.startsWith(term)), 0),
    );
    const inOrder = query.length > 1 && ` ${passage.words.join(" ")}`.includes(` ${query.join(" ")}`);
    const base = (at) => (passage.words.includes(query[at]) ? 2 : 0.8);
    const points = counts.reduce((sum, count, at) => sum + (count && base(at) + Math.log2(1 + count)), 0);
    return { passage, counts, points: points + 4 * query.length * inOrder };
  };

  // Returns the section's best passage and its score, or [] if the section lacks a word of the query.
  const rank = (section, query) => {
    const scored = section.passages.map((passage) => scorePassage(passage, query));
    const totals = query.map((_, at) => scored.reduce((sum, { counts }) => sum + counts[at], 0));
    if (!totals.every(Boolean)) return [];
    scored[0].points *= 2; // a match in the section's heading counts double
    const best = scored.reduce((a, b) => (b.points > a.points ? b : a));
    return { section, passage: best.passage, points: best.points + Math.log2(1 + Math.min(...totals)) / 2 };
  };

  // Returns the text around the first match, with the matches marked. It is cut only at spaces, so
  // that no number loses digits.
  const excerpt = (text, query) => {
    const found = [...text.matchAll(WORD)].filter(([word]) => query.some((term) => normalise(word).startsWith(term)));
    const first = found[0]?.index ?? 0;
    const from = text.lastIndexOf(" ", first - 50) + 1;
    const to = `${text} `.indexOf(" ", Math.min(first + 110, text.length));
    const parts = [from ? "…" : ""];
    let at = from;
    for (const { 0: word, index } of found.filter(({ index }) => index < to)) {
      parts.push(text.slice(at, index), make("mark", {}, word));
      at = index + word.length;
    }
    return [...parts, text.slice(at, to), to < text.length ? "…" : ""];
  };

  const hit = ({ section, passage }, query) => {
    const shown = passage === section.passages[0] ? (section.passages[1] ?? passage) : passage;
    return make(
      "a",
      { href: `${section.page}.html#passage-${passage.number}`, tabIndex: -1 },
      make("strong", {}, section.title),
      make("span", {}, ...excerpt(shown.text, query)),
    );
  };

  const show = async () => {
    const sections = await (loading ??= loadSections()).catch(() => (loading = null));
    const query = wordsOf(input.value);
    hits.hidden = !query.length || !search.contains(document.activeElement);
    const found = (query.length && sections ? sections : [])
      .flatMap((section) => rank(section, query))
      .sort((a, b) => b.points - a.points)
      .slice(0, 20)
      .map((each) => hit(each, query));
    const none = make("p", {}, sections ? words.nothing_found : words.search_failed);
    hits.replaceChildren(...(found.length ? found : [none]));
  };

  search.hidden = false;
  input.addEventListener("input", show);
  input.addEventListener("focus", show);
  search.addEventListener("keydown", async (event) => {
    const stops = [input, ...hits.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && !hits.hidden) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Escape") {
      input.value = "";
      input.focus();
      hits.hidden = true;
    } else if (event.key === "Enter" && event.target === input && !event.isComposing) {
      await show();
      hits.querySelector("a")?.click();
    }
  });
  search.addEventListener("focusout", ({ relatedTarget }) => {
    if (!search.contains(relatedTarget)) hits.hidden = true;
  });
  hits.addEventListener("click", () => setTimeout(() => (hits.hidden = true)));
}
