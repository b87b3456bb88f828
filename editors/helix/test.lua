-- Tests languages.toml. Helix has no headless mode, so it runs in the terminal of a headless Neovim: see ../test.

local PATIENCE = 120000

local file = vim.fn.tempname() .. '.mlir'
vim.fn.writefile({ '%value = spirv.Constant 1 : i32', '%sum = spirv.IAdd %value, %valeu : i32' }, file)
local helix = vim.fn.jobstart({ 'hx', file }, { term = true })

--- Types `keys`, and waits for the screen to show `text`.
local function expect(keys, text)
  local function screen() return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n') end
  vim.fn.chansend(helix, keys)
  assert(vim.wait(PATIENCE, function() return screen():find(text, 1, true) ~= nil end), screen())
  io.write('ok: Helix shows ', text, '\n')
end

expect('', '●')
expect(']d', 'is not defined')
expect(' a', 'Change to `%value`')
expect('\r', 'spirv.IAdd %value, %value')
vim.fn.jobstop(helix)
