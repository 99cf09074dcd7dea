<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mcp-app-designer">
    <comment>MCP App Designer project</comment>
    <icon name="mcp-app-designer"/>
    <glob pattern="*.mcpdesign"/>
  </mime-type>
</mime-info>
