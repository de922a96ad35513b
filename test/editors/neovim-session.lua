-- Uses the open file as a person would, and writes what Neovim then shows to standard output as JSON.
local function await(what, condition)
  assert(vim.wait(30000, condition, 20), 'timed out waiting for ' .. what)
end

local function diagnostics()
  return vim.tbl_map(function(found)
    local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
    return { line = found.lnum + 1, text = table.concat(text, '\n'), code = found.code }
  end, vim.diagnostic.get(0))
end

local function session()
  local seen = { filetype = vim.bo.filetype }
  await('diagnostics', function() return #diagnostics() > 0 end)
  seen.diagnostics = diagnostics()

  vim.fn.search([[addf \zs%sum]])
  local use = vim.fn.line('.')
  vim.cmd.normal(vim.keycode('<C-]>'))
  await('the definition', function() return vim.fn.line('.') ~= use end)
  seen.definition = vim.api.nvim_win_get_cursor(0)

  vim.lsp.buf.hover()
  await('the hover', function() return vim.b.lsp_floating_preview ~= nil end)
  seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true)

  vim.cmd.normal('grr')
  await('references', function() return #vim.fn.getqflist() > 0 end)
  seen.references = vim.tbl_map(function(entry) return entry.lnum end, vim.fn.getqflist())
  vim.cmd.cclose()

  vim.cmd([[silent %s/%sum, %count/%sum, %value/]])
  await('the error to go', function() return #diagnostics() == 0 end)

  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  client.settings.mlirGpu.llvm = 13
  client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  await('the setting to apply', function() return #diagnostics() > 0 end)
  seen.underOldRelease = diagnostics()
  return seen
end

local succeeded, result = pcall(session)
io.stdout:write(vim.json.encode(succeeded and result or { failure = result }))
vim.cmd('qall!')
