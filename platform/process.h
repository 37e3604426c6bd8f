// What a program gets from, and shares with, whatever started it. Text is UTF-8.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace zmeta {

// The arguments after the program's name. Windows has lost characters from `argv` already, so
// there they are read again.
std::vector<std::string> ProgramArguments(int argc, char** argv);

// Has a console show UTF-8 and obey escape sequences for as long as the program runs.
void PrepareConsole();

bool IsTerminal(std::FILE* stream);

void SetEnvironment(const char* name, const char* value);

// From now on `exit` flushes C's streams and ends the process, without the exit handlers and static
// destructors that are already registered. Only glibc allows that; elsewhere this does nothing.
void SkipRegisteredExitHandlers();

}  // namespace zmeta
