int main(int argc, char**) { return argc == 2 ? 0 : 1; }
