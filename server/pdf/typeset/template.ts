/** How wide a line of the agreed text is: 16 cm, in letters of 11 points. */
export const LINE_EMS = 41;
/** The columns of the last page, in its smaller letters. */
export const LABEL_EMS = 10;
export const DETAIL_EMS = 32;

/**
 * The Typst program that prints a `Layout`. Users' words reach it only as strings in its input, and Typst prints a
 * string as it is. It never calls `eval`, and reads nothing but the attachments that it is handed in memory.
 */
export const TEMPLATE = String.raw`
#let data = json(bytes(sys.inputs.layout))
#let (muted, faint, warning) = (luma(85), luma(185), rgb("#9a2c12"))
#let is-dense = data.language in ("ja", "ko", "zh", "ar")
#let (leading, spacing) = if is-dense { (0.95em, 1.5em) } else { (0.62em, 1.15em) }
#let typewriter = ("DejaVu Sans Mono", ..data.fonts)

#let stresses = (
  strong: strong,
  em: emph,
  s: strike,
  code: text.with(font: typewriter, size: 0.82em),
  small: text.with(fill: muted, size: 0.85em),
  mark: text.with(fill: warning, size: 0.85em),
)
#let span(it) = {
  let body = [#it.chunks.join(box())]
  for name in it.stress { body = stresses.at(name)(body) }
  if "link" in it { link(it.link, underline(stroke: 0.4pt + muted, body)) } else { body }
}
#let words(it) = it.spans.map(span).join(default: [])
#let direction(it) = if it.isRightToLeft { rtl } else { ltr }
#let is-joined(it) = if it.kind == "indented" {
  it.blocks.len() > 0 and is-joined(it.blocks.first())
} else { it.at("isJoined", default: false) }
#let row(it, body) = block(width: 100%, above: if is-joined(it) { leading } else { spacing }, below: 0pt, body)

#let cell(it) = {
  set text(dir: direction(it))
  align((center: center, right: right, start: start).at(it.at("align", default: "start")), words(it))
}
#let paragraph(it) = {
  set text(dir: direction(it))
  if "level" in it { return heading(level: it.level, words(it)) }
  if it.at("isSource", default: false) { return row(it, par(justify: false, (stresses.code)(words(it)))) }
  row(it, par(words(it)))
}
#let grid-of(it) = {
  set text(dir: direction(it), size: 0.92em)
  set par(justify: false)
  let (header, ..rows) = it.rows
  let has-header = header.any(each => each.spans.len() > 0)
  row(it, table(
    columns: it.columns.map(share => share * 1fr),
    stroke: 0.4pt + faint,
    inset: (x: 0.5em, y: 0.6em),
    ..if has-header { (table.header(repeat: it.repeatsHeader, ..header.map(each => table.cell(fill: luma(244), strong(cell(each))))),) },
    ..rows.flatten().map(cell),
  ))
}
#let blocks(all) = for it in all {
  if it.kind == "paragraph" { paragraph(it) }
  else if it.kind == "table" { grid-of(it) }
  else if it.kind == "rule" { row(it, line(length: 100%, stroke: 0.4pt + faint)) }
  else if it.kind == "list" {
    set text(dir: direction(it))
    let markers = it.items.map(item => item.marker)
    let items = it.items.enumerate(start: 1).map(((number, item)) => enum.item(number, blocks(item.blocks)))
    row(it, enum(numbering: number => markers.at(number - 1), spacing: (leading + spacing) / 2, body-indent: 0.7em, ..items))
  } else {
    let side = if it.isRightToLeft { "right" } else { "left" }
    let inset = ((side): it.ems * 1em)
    let stroke = if it.isQuotation { ((side): 1.2pt + faint) } else { none }
    row(it, block(width: 100%, inset: inset, stroke: stroke, blocks(it.blocks)))
  }
}

// The head of every page says whose words it holds, so that no agreed text can pass for the record.
#let head(part) = {
  set text(size: 8.5pt, fill: muted, lang: "en", dir: ltr)
  if data.isTest { align(center, text(fill: warning, weight: "bold", size: 10pt)[TEST: this is no real agreement]) }
  grid(columns: (1fr, auto), column-gutter: 1em, box(clip: true, outset: (y: 0.6em), data.title), smallcaps(part))
}
#set document(title: data.title)
#set text(font: data.fonts, size: 11pt, lang: data.language, hyphenate: false, overhang: false, top-edge: 0.68em)
// The optimizing line breaker may let a line run into the margin.
#set par(justify: true, linebreaks: "simple", leading: leading, spacing: spacing)
#set page(paper: "a4", margin: (x: 2.5cm, top: 3cm, bottom: 2.7cm), header: head[Agreed text], footer: context {
  set text(size: 8.5pt, fill: muted, lang: "en", dir: ltr)
  grid(columns: (1fr, auto), data.footer, [Page #here().page() of #counter(page).final().first()])
})
#show heading: set par(justify: false)
#show heading: set block(above: 1.6em, below: 0.9em)
#show heading: set text(size: 11pt)
#show heading.where(level: 1): set text(size: 14pt)
#show heading.where(level: 2): set text(size: 12pt)

#for file in data.attachments {
  pdf.attach(file.name, read(file.path, encoding: none), relationship: "supplement", mime-type: file.type, description: file.description)
}

#let title-block(body) = {
  show heading: set text(size: 20pt)
  show heading: set align(center)
  show heading: set block(below: 1.4em)
  body
}
#if data.lead.len() > 0 {
  set text(size: 9.5pt, lang: "en")
  block(width: 100%, inset: 0.8em, fill: luma(244), below: 2em, blocks(data.lead))
}
#title-block(if data.hasTitle { paragraph(data.blocks.first()) } else { text(lang: "en", dir: ltr, heading(data.title)) })
#blocks(data.blocks.slice(if data.hasTitle { 1 } else { 0 }))

#set page(header: head[Record of approval])
#set text(size: 9.5pt, lang: "en", dir: ltr)
#set par(justify: false, leading: 0.55em)
#title-block(heading[Record of approval])
#for section in data.sections {
  heading(level: 2, words(section.heading))
  table(
    columns: (${LABEL_EMS + 1}em, 1fr),
    stroke: (x, y) => (top: 0.4pt + faint),
    inset: (left: 0pt, right: 1em, y: 0.55em),
    ..section.rows.map(((label, lines)) => (
      text(fill: muted, words(label)),
      lines.map(each => block(spacing: 0.7em, text(dir: direction(each), words(each)))).join(),
    )).flatten(),
  )
}
`;
