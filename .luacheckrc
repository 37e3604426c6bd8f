std = "lua54"
max_line_length = 120
globals = { "CSharp", "zlua", "CS", "__zlua_create_signature" }
