#include "autoplay.hpp"

int main(int argc, char** argv) {
    return arcade::run<space_war::game>("space_war", space_war::autoplay, argc, argv);
}
