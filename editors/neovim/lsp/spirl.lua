-- For Neovim 0.11 or later. Put this file in ~/.config/nvim/lsp/, and `vim.lsp.enable('spirl')` in init.lua.

---@type vim.lsp.Config
return {
  cmd = { 'spirl', 'lsp' },
  filetypes = { 'mlir' },
  root_markers = { 'spirl.toml', '.git' },
  on_init = function(client)
    -- Neovim watches no files on Linux, so it reports its own writes.
    vim.api.nvim_create_autocmd('BufWritePost', {
      pattern = 'spirl.toml',
      callback = function(event)
        local changes = { { uri = vim.uri_from_bufnr(event.buf), type = 2 } }
        -- Returning true removes the autocommand, once the server has stopped.
        return not client:notify('workspace/didChangeWatchedFiles', { changes = changes })
      end,
    })
  end,
}
