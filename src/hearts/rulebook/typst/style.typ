// The card's dimensions, colors and typography.

#let panel = (width: 63.5mm, height: 88.9mm)
#let strip-width = 4 * panel.width
#let paper-margin = 6.5mm // printers cannot reach the outer 6 mm
#let fold-margin = 3.8mm // text stays 3 mm clear of a crease
#let min-font-size = 7pt

#let text-color = rgb("#1b1c26")
#let red = rgb("#a8142a")
#let gold = rgb("#b98a2e")
#let grey = luma(90)
#let highlight-color = rgb("#f8e3a1") // a visible grey on a monochrome printer

#let apply-typography(body) = {
  set text(font: "Libertinus Serif", fill: text-color, lang: "en", hyphenate: false, top-edge: 0.65em)
  set par(leading: 0.5em, spacing: 0.8em, linebreaks: "optimized")
  set block(spacing: 0.8em)
  set highlight(fill: highlight-color, top-edge: 0.8em, bottom-edge: -0.24em, extent: 0.08em)
  show regex("[♥♦]"): set text(fill: red)
  // A card's rank and suit stay on one line.
  show regex("\w[♣♦♥♠]"): box
  body
}

#let render-capitals(body, size: min-font-size, fill: grey, weight: "semibold") = text(
  size: size,
  fill: fill,
  weight: weight,
  tracking: 0.07em,
  upper(body),
)

#let render-heading(body) = block(below: 0.65em, grid(
  columns: (auto, 1fr),
  column-gutter: 0.5em,
  align: horizon,
  text(size: 1.2em, weight: "bold", fill: red, body), line(length: 100%, stroke: 0.4pt + gold),
))

// `sentences` is an array of (text, is-highlighted).
#let render-sentences(sentences) = {
  sentences.map(((body, is-highlighted)) => if is-highlighted { highlight(body) } else { body }).join(" ")
}

#let render-term-rows(rows) = for (term, sentences) in rows {
  par[#strong(term + ".") #render-sentences(sentences)]
}

#let render-rows(section) = if section.key == "scoring" {
  let cells = section.rows.map(((term, value)) => (strong(term), render-sentences(value))).flatten()
  block(grid(columns: (auto, 1fr), column-gutter: 1em, row-gutter: 0.55em, ..cells))
} else {
  render-term-rows(section.rows)
}

#let place-at(x, y, body) = place(top + left, dx: x, dy: y, body)

// Returns the largest font size up to `max-size` for which `is-fitting` holds, or fails with
// `error-message`. Typst itself reports no overflow.
#let find-fitting-size(max-size, is-fitting, error-message) = {
  let size = max-size
  while not is-fitting(size) {
    assert(size > min-font-size, message: error-message)
    size = calc.max(min-font-size, size - 0.25pt)
  }
  size
}
