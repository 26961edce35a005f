// The page: the four panels from its top left corner, and the margin content below them.

#import "style.typ": *
#import "panels.typ": render-cover, render-rules-panels
#import "margin_content.typ": render-instructions, render-irregularities, render-score-table

#let content = json(bytes(sys.inputs.content))
#let width = content.paper.width_mm * 1mm
#let height = content.paper.height_mm * 1mm

#set document(title: "Hearts rules card")
#set page(width: width, height: height, margin: 0mm)
#show: apply-typography

#render-cover(content)
#render-rules-panels(content.panels)

// Back, in, back: the first fold turns the cover outwards and the third turns out the last panel.
// Origami notation: dash-dot for a mountain fold, dashed for a valley fold.
#let draw-fold-line(number, dash) = place(line(
  start: (number * panel.width, 0mm),
  angle: 90deg,
  length: panel.height,
  stroke: (paint: luma(140), thickness: 0.4pt, dash: dash),
))
#draw-fold-line(1, (5pt, 2.5pt, 0.8pt, 2.5pt))
#draw-fold-line(2, (3pt, 3pt))
#draw-fold-line(3, (5pt, 2.5pt, 0.8pt, 2.5pt))

#let place-footer(index, body) = place-at(index * panel.width + fold-margin, 83.6mm, box(
  width: panel.width - 2 * fold-margin,
  text(min-font-size, fill: grey, body),
))
#place-footer(1)[← FOLD BACK #h(1fr) FOLD IN →]
#place-footer(2)[#h(1fr) FOLD BACK →]
#if content.highlight_legend != none {
  place-footer(3, align(center, highlight(text(fill: text-color, content.highlight_legend))))
}

#let tear-stroke = 0.6pt + text-color
#let tear-label = text(8pt, weight: "bold", tracking: 0.07em)[↑ FOLD & TEAR ↑]
#place(line(start: (0mm, panel.height), length: width, stroke: tear-stroke))
#place(line(start: (strip-width, 0mm), angle: 90deg, length: panel.height, stroke: tear-stroke))
#place-at(0mm, panel.height + fold-margin, box(width: strip-width, align(center, tear-label)))
#place-at(strip-width + fold-margin, 0mm, box(
  height: panel.height,
  align(horizon, rotate(-90deg, reflow: true, tear-label)),
))

#place-at(10mm, 99mm, block(width: width - 20mm, text(9pt, grid(
  columns: (100mm, 1fr),
  column-gutter: 8mm,
  render-instructions(content.paper.label),
  stack(
    spacing: 4.5mm,
    render-score-table(content.score_table, height - 141.5mm),
    render-irregularities(content.irregularities, content.scorekeeper),
  ),
))))
