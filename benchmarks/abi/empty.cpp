// A shared object with nothing in it but a use of the C++ library: what any C++ plugin costs a C program.
extern "C" [[gnu::visibility("default")]] int* make_number() { return new int(); }
