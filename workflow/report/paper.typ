// pandoc's template for the PDF. The lines are 17 cm wide, as the figures are.
#set document(title: [$title$], date: none)
#set page(paper: "a4", margin: (x: 2cm, y: 2.3cm), numbering: "1")
#set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "GB", overhang: false)
#set par(justify: true, spacing: 0.95em)
#set heading(numbering: "1.1")
#show heading: set block(above: 1.4em, below: 0.8em)
#show heading.where(level: 1): set text(12.5pt)
#show heading.where(level: 2): set text(10.5pt)
#show link: set text(fill: rgb("#00517F"))
#show raw: set text(size: 8pt)
// Typst's own smart quotes would make a prime of the apostrophe in C99's.
#show "'": "’"

#set figure(numbering: none, gap: 0.7em, placement: auto)
#show figure: set block(spacing: 1.6em)
#show figure.where(kind: table): set figure.caption(position: top)
#show figure.caption: caption => block(width: 100%, sticky: true, align(left, text(9pt, caption.body)))
#set table(inset: (x: 4pt, y: 2.6pt), stroke: none)
#set table.hline(stroke: 0.4pt)
// A rule under each heading that several columns share.
#show table.cell: cell => if cell.colspan > 1 and cell.body != [] {
  cell
  place(bottom + center, line(length: 100% - 8pt, stroke: 0.3pt))
} else { cell }
#show table: set text(8pt, hyphenate: false)
#show table: set par(justify: false, leading: 0.45em)
#show table: it => block(stroke: (y: 0.7pt), inset: (y: 1pt), it)

#align(center, par(justify: false, text(16pt, weight: "bold")[$title$]))
$if(subtitle)$
#align(center, text(11pt)[$subtitle$])
$endif$
#v(0.8em)

$body$
