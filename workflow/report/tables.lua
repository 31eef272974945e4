local function is_table(block) return block.t == "Table" end

-- Links to a table's files belong on the page, which lies beside them.
function Span(span)
  if FORMAT == "typst" and span.classes:includes("files") then return {} end
end

-- A table comes as a Div of its caption and its HTML, since Markdown has no shared headings.
function Div(div)
  if not div.classes:includes("table") then return end
  local caption, body = div.content[1], div.content[2]
  local found = body.t == "Table" and body or pandoc.read(body.text, "html").blocks:find_if(is_table)
  found.caption = { long = { pandoc.Plain(caption.content) } }
  found.identifier = div.identifier
  -- On a page the Div lets a wide table scroll. In Typst it would keep the table from floating.
  return FORMAT == "typst" and found or pandoc.Div(found, { class = "table" })
end
