// A test double of libedit, which no port has. zmeta-player edits lines only at a terminal.
#include <editline/readline.h>

#include <cstdlib>

// NOLINTBEGIN(readability-*): libedit's.
char* rl_line_buffer;
const char* rl_basic_word_break_characters;
int rl_attempted_completion_over;
int rl_completion_append_character;
rl_completion_func_t* rl_attempted_completion_function;

char* readline(const char*) { std::abort(); }
char** rl_completion_matches(const char*, rl_compentry_func_t*) { std::abort(); }
int add_history(const char*) { std::abort(); }
int read_history(const char*) { std::abort(); }
int write_history(const char*) { std::abort(); }
void stifle_history(int) { std::abort(); }
// NOLINTEND(readability-*)
