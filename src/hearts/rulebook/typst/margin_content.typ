// The content outside the panels: folding steps, a ruler, a score table and the irregularities.

#import "style.typ": *

#let render-steps(paper) = {
  render-heading("Make the card")
  enum(
    spacing: 0.75em,
    tight: false,
    numbering: number => text(weight: "bold", fill: red, str(number)),
    [*Print* on #paper, landscape, on one side, at *actual size* (100%). If the preview shows a tall
      page, choose Landscape. If it shrinks the page, turn off “Fit to page”.],
    [*Tear* along the two lines marked FOLD & TEAR, the long one first: crease hard both ways, then
      tear the spare paper off against the crease. No scissors needed.],
    [*Fold* the three lines marked FOLD like a concertina: back, in, back. BACK leaves the print
      outside the fold; IN closes print on print.],
    [*Keep* it in the box with the pack. The cover ends up outside.],
  )
}

// The strip half folded, seen from the printed side and a little above, so nearer is lower.
#let folding-diagram = box(width: 96mm, height: 31mm, {
  let step = 13mm
  let depth = 5mm
  let height = 19mm
  let get-corner(edge) = (edge * step, if calc.odd(edge) { depth } else { 0mm })
  let render-heart(size) = text(size, "♥")
  for index in range(4) {
    let ((x0, y0), (x1, y1)) = (get-corner(index), get-corner(index + 1))
    place(polygon(
      fill: if calc.odd(index) { luma(228) } else { white },
      stroke: (thickness: 0.6pt, paint: text-color, join: "round"),
      (x0, y0),
      (x1, y1),
      (x1, y1 + height),
      (x0, y0 + height),
    ))
    if index == 0 {
      place-at(x0, 9mm, box(width: step, align(center, render-heart(18pt))))
    } else {
      for row in range(6) {
        let interpolate-point(t) = (x0 + t * step, y0 + t * (y1 - y0) + 3.5mm + row * 2.4mm)
        place(line(start: interpolate-point(0.18), end: interpolate-point(0.82), stroke: 0.5pt + luma(140)))
      }
      let label = render-capitals(if calc.odd(index) { "back" } else { "in" })
      place-at(x0 - step / 2, y0 + height + 2.5mm, box(width: step, align(center, label)))
    }
  }
  place-at(58mm, 10mm, text(14pt, fill: grey, "→"))
  for layer in (3, 2, 1, 0) {
    place-at(68mm + layer * 0.7mm, 3mm - layer * 0.5mm, rect(width: 13.6mm, height: 19mm, fill: white, stroke: 0.5pt + text-color))
  }
  place-at(68mm, 10mm, box(width: 13.6mm, align(center, render-heart(18pt))))
  place-at(60mm, 26.5mm, box(width: 31mm, align(center, text(min-font-size, fill: grey)[63.5 × 88.9 mm])))
})

#let ruler = box(width: 100mm, height: 14mm, {
  let draw-tick(x, y, length) = place(line(start: (x, y), angle: 90deg, length: length, stroke: 0.3pt + text-color))
  let place-label(x, y, body) = place-at(x + 0.7mm, y, text(min-font-size, body))
  place(rect(width: 100mm, height: 14mm, stroke: 0.5pt + text-color))
  for step in range(1, 100) {
    draw-tick(step * 1mm, 0mm, if calc.rem(step, 10) == 0 { 5mm } else if calc.rem(step, 5) == 0 { 2.6mm } else { 1.7mm })
  }
  for step in range(1, 32) {
    let length = if calc.rem(step, 8) == 0 { 5mm } else if calc.rem(step, 4) == 0 { 2.6mm } else { 1.7mm }
    draw-tick(step * 1in / 8, 14mm - length, length)
  }
  for centimetre in range(10) { place-label(centimetre * 1cm, 3.3mm, if centimetre == 0 { "cm" } else { str(centimetre) }) }
  for inch in range(4) { place-label(inch * 1in, 9mm, if inch == 0 { "in" } else { str(inch) }) }
})

#let render-instructions(paper) = {
  render-steps(paper)
  v(3mm)
  align(center, folding-diagram)
  render-heading("Check the scale")
  [Printed at the right size, this ruler is exactly 10 cm long.]
  block(ruler)
}

#let render-score-table(score-table, height) = {
  let row-count = 12
  let row-height = height / (row-count + 1)
  let render-half(deals) = table(
    columns: (7.5mm, 12mm) + (1fr,) * score-table.column_count,
    rows: row-height,
    inset: (x: 1mm, y: 0mm),
    align: (x, _) => horizon + if x == 0 { center } else { left },
    stroke: (x, y) => (
      left: if x > 1 { 0.4pt + luma(130) },
      bottom: if y == 0 { 0.9pt + text-color } else { 0.4pt + luma(130) },
    ),
    strong[Deal], strong[Pass], ..([],) * score-table.column_count,
    ..deals.map(((number, direction)) => (str(number), emph(direction)) + ([],) * score-table.column_count).flatten(),
  )
  let halves = score-table.directions.enumerate(start: 1).chunks(row-count)
  render-heading[Score sheet #h(0.5em) #text(8pt, weight: "regular", fill: text-color, score-table.note)]
  block(text(8pt, grid(columns: (1fr,) * halves.len(), column-gutter: 5mm, ..halves.map(render-half))))
}

#let render-scorekeeper-code(scorekeeper, size) = link(
  scorekeeper.url,
  image(bytes(scorekeeper.svg), width: size, alt: "QR code: " + scorekeeper.url),
)

#let render-irregularities(section, scorekeeper) = {
  let columns = {
    render-heading(section.heading)
    let cells = section.rows.map(row => render-term-rows((row,)))
    text(8pt, grid(columns: (1.07fr, 1fr, 0.93fr), column-gutter: 3.5mm, ..cells))
  }
  if scorekeeper == none { return columns }
  grid(columns: (1fr, 23mm), column-gutter: 4mm, columns, align(center, stack(
    spacing: 2.2mm,
    render-scorekeeper-code(scorekeeper, 22mm),
    text(min-font-size)[Scan to keep score],
  )))
}
