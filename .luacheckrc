std = "lua54"
max_line_length = 120
globals = {
  "CSharp", "zlua", "CS", "typeof", "cast", "base", "xlua", "uint64", "setfenv", "getfenv", "__zlua_create_signature",
}
