// The four panels: the cover, and three of rules.

#import "style.typ": *

#let text-width = panel.width - 2 * fold-margin
#let text-height = 74.5mm

#let render-section(section) = block(width: text-width, {
  if section.heading == "" {
    line(length: 100%, stroke: 0.4pt + gold)
    par(emph(render-sentences(section.paragraphs.first())))
  } else {
    render-heading(section.heading)
    render-rows(section)
    for paragraph in section.paragraphs { par(render-sentences(paragraph)) }
  }
})

#let render-column(sections, size, gap: 1.1em) = text(size, stack(spacing: gap, ..sections.map(render-section)))

#let render-ornament(height) = block(width: text-width, height: height, align(center + horizon, stack(
  dir: ltr,
  spacing: 2.5mm,
  line(length: 8mm, stroke: 0.4pt + gold),
  text(11pt)[♣ ♦ ♠ ♥],
  line(length: 8mm, stroke: 0.4pt + gold),
)))

#let render-rules-panels(panels) = context {
  let measure-height(sections, size) = measure(render-column(sections, size)).height
  let size = find-fitting-size(
    9pt,
    size => panels.all(sections => measure-height(sections, size) <= text-height),
    "The rules do not fit their panels.",
  )
  for (index, sections) in panels.enumerate(start: 1) {
    let max-extra-gap = (text-height - measure-height(sections, size)) / (sections.len() - 1)
    let gap = 1.1em + calc.min(max-extra-gap, 4mm)
    let body = render-column(sections, size, gap: gap)
    let free-height = text-height - measure(body).height
    place-at(index * panel.width + fold-margin, paper-margin, stack(body, if free-height > 9mm { render-ornament(free-height) }))
  }
}

// Reduces the font size until `title`, including stacked accents, fits `width` and `height`.
#let render-cover-title(title, width, height) = context {
  set par(leading: 0.25em)
  let style-title(size, body) = text(size, style: "italic", weight: "semibold", body)
  let use-glyph-bounds(body) = text(top-edge: "bounds", bottom-edge: "bounds", body)
  let is-fitting(size) = (
    measure(use-glyph-bounds(style-title(size, title)), width: width).height <= height
      and title.split().all(word => measure(style-title(size, word)).width <= width)
  )
  let size = find-fitting-size(13pt, is-fitting, "The title does not fit the cover.")
  block(width: width, height: height, align(center + horizon, use-glyph-bounds(style-title(size, title))))
}

#let render-cover(content) = {
  let draw-frame(inset, stroke) = place-at(inset, inset, rect(
    width: panel.width - 2 * inset,
    height: panel.height - 2 * inset,
    radius: 7.5mm - inset,
    stroke: stroke,
  ))
  draw-frame(5mm, 1.1pt + red)
  draw-frame(5.9mm, 0.4pt + gold)

  let margin = 8mm
  let width = panel.width - 2 * margin
  let place-centered(y, body) = place-at(margin, y, block(width: width, align(center, body)))
  place-centered(10.5mm, render-capitals("Hearts", size: 27pt, fill: red, weight: "bold"))
  place-centered(19.2mm, render-cover-title(if content.title == "" { content.name } else { content.title }, width, 7.5mm))
  place-centered(28mm, image("emblem.svg", height: 31mm))
  let (players, pack) = content.equipment.map(render-sentences)
  place-centered(61.5mm, text(8pt)[#render-capitals(players, size: 8pt, fill: text-color) \ #pack])
  place-centered(69.2mm, line(length: 12mm, stroke: 0.4pt + gold))
  place-centered(71.3mm, text(8pt, emph(render-sentences(content.idea))))
}
