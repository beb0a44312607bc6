// What main.cpp offers a tour.
#pragma once

namespace transcript {

void begin(const char* host, int dimension, bool is_double);
void write_number(const char* source, double number);
void end();
void expect(bool holds, const char* source);

} // namespace transcript
