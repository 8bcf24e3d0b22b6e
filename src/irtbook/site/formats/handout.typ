$-- Pandoc's template for a PDF handout.
#let (accent, muted, tint) = (rgb("#0b629b"), rgb("#5a626b"), rgb("#f5f4ef"))
#let horizontalrule = line(length: 100%, stroke: 0.5pt + muted)

#set document(title: sys.inputs.title, date: none)
// The text fits on US Letter as well, when a printer scales the page.
#set page(
  paper: "a4",
  margin: (x: 2.75cm, y: 2.5cm),
  footer: context text(0.8em, muted)[#sys.inputs.title #h(1fr) #counter(page).display()],
)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 11pt, lang: sys.inputs.language)
#set par(leading: 0.62em, spacing: 1.05em)
#set smartquote(enabled: false)

#show heading: set block(above: 1.6em, below: 0.8em)
#show heading.where(level: 1): set text(22pt)
#show heading.where(level: 2): set text(15pt)
#show link: set text(accent)
#show raw.where(block: true): it => block(
  width: 100%, inset: 7pt, radius: 3pt, stroke: 0.5pt + luma(200), text(7.5pt, it),
)
#show quote.where(block: true): it => context block(
  breakable: measure(it.body, width: 15cm).height > 6cm,
  width: 100%, inset: 9pt, fill: tint, stroke: (left: 2pt + accent), above: 1.2em, below: 1.2em,
  { set block(spacing: 0.8em); it.body },
)
#show terms.item: it => block[#strong(it.term) #block(inset: (left: 1.5em), above: 0.6em, it.description)]

// A formula that is too wide is made smaller, since it cannot be scrolled.
#show math.equation.where(block: true): it => layout(room => {
  let width = measure(it).width
  if width > room.width { scale(room.width / width * 100%, reflow: true, box(width: width, it)) } else { it }
})

#set table(inset: (x: 5pt, y: 4.5pt), stroke: (_, y) => (top: if y > 0 { 0.3pt + luma(210) }))
#set table.hline(stroke: 0.5pt + muted)
#show table: set text(9.5pt, number-width: "tabular")
// Only a long table may break across pages.
#show table: it => context block(
  stroke: (y: 0.8pt + muted), breakable: measure(it, width: 15.5cm).height > 9cm, it,
)
#show table: set align(left)
#show table.cell.where(y: 0): set text(weight: "semibold")
#show figure: set block(breakable: true, below: 1.4em)
#show figure: block.with(width: 100%)

$body$
