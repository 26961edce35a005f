// The same rules in large type, on one portrait sheet.

#import "style.typ": *
#import "margin_content.typ": render-scorekeeper-code

#let content = json(bytes(sys.inputs.content))

#set document(title: "Hearts rules in large print")
#set page(width: content.paper.height_mm * 1mm, height: content.paper.width_mm * 1mm, margin: (x: 11mm, y: 10mm))
#show: apply-typography
#set text(18pt, fill: black)
#set par(leading: 0.5em, spacing: 0.68em)

#grid(
  columns: (1fr, auto),
  column-gutter: 0.5em,
  {
    let title = if content.title == "" { content.name } else { content.title }
    par[#text(36pt, weight: "bold", fill: red)[Hearts] #h(0.4em) #text(22pt, title)]
    par[#content.equipment.map(render-sentences).join(", "). #render-sentences(content.idea)]
    if content.highlight_legend != none { par(highlight(content.highlight_legend)) }
  },
  if content.scorekeeper != none {
    align(center, stack(spacing: 2.5mm, render-scorekeeper-code(content.scorekeeper, 27mm))[Keep score])
  },
)

#for section in content.panels.flatten() + (content.irregularities,) {
  if section.key in ("screen", "source") { continue }
  block(above: 0.9em, {
    block(sticky: true, below: 0.6em, render-heading(section.heading))
    render-rows(section)
    for paragraph in section.paragraphs { par(render-sentences(paragraph)) }
  })
}
