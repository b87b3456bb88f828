-- Tests lsp/spirl.lua against the spirl on PATH: see ../test.

local PATIENCE = 120000

vim.opt.runtimepath:append(vim.fs.dirname(vim.fs.abspath(arg[0])))
vim.lsp.enable('spirl')

local folder = vim.fn.tempname()
vim.fn.mkdir(folder)
vim.cmd.edit(folder .. '/a.mlir')
local buffer = vim.api.nvim_get_current_buf()
vim.api.nvim_buf_set_lines(buffer, 0, -1, true, {
  'spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, Float64], []> {',
  '  spirv.func @twice(%value: f64) -> f64 "None" {',
  '    %unit = spirv.Constant 1.0 : f64 loc("Größe 😀")  %sum = spirv.FAdd %unit, %valeu : f64',
  '    spirv.ReturnValue %sum : f64',
  '  }',
  '}',
})

local function eventually(what, condition)
  assert(vim.wait(PATIENCE, condition), what .. ' did not happen: ' .. vim.inspect(vim.diagnostic.get(buffer)))
  io.write('ok: Neovim sees ', what, '\n')
end

local function errors()
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end

local function request(method, params)
  local reply = assert(vim.lsp.get_clients({ bufnr = buffer })[1]:request_sync(method, params, PATIENCE, buffer))
  return assert(reply.result, vim.inspect(reply))
end

eventually('a diagnostic', function() return #errors() == 1 end)
local mistake = errors()[1]
local marked = vim.api.nvim_buf_get_text(buffer, mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col, {})
assert(marked[1] == '%valeu', marked[1])

local document = vim.lsp.util.make_text_document_params(buffer)
local hover = request('textDocument/hover', { textDocument = document, position = { line = 0, character = 7 } })
assert(hover.contents.value:find('Float64', 1, true), hover.contents.value)

vim.api.nvim_win_set_cursor(0, { mistake.lnum + 1, mistake.col + 1 })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('%value', 1, true) ~= nil end })
eventually('a quick fix', function() return #errors() == 0 end)
assert(vim.fn.getline(3):find('spirv.FAdd %unit, %value : f64', 1, true), vim.fn.getline(3))

local function run_lens(title)
  local lens = vim.iter(request('textDocument/codeLens', { textDocument = document })):find(function(each)
    return each.command.title == title
  end)
  vim.lsp.get_clients({ bufnr = buffer })[1]:exec_cmd(lens.command, { bufnr = buffer })
end

run_lens('Compile')
eventually('a binary', function() return vim.uv.fs_stat(folder .. '/a.spv') ~= nil end)

run_lens('Show assembly')
eventually('the assembly', function() return vim.fn.search('OpFAdd', 'n') > 0 end)

vim.cmd.edit(folder .. '/spirl.toml')
vim.api.nvim_buf_set_lines(0, 0, -1, true, { 'mlir-version = 15' })
vim.cmd('silent write')
eventually('a change of release', function() return #errors() > 0 end)

vim.lsp.get_clients({ bufnr = buffer })[1]:stop()
eventually('the end of the server', function() return #vim.lsp.get_clients() == 0 end)
