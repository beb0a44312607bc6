#include "autoplay.hpp"

int main(int argc, char** argv) {
    return arcade::run<platformer::game>("platformer", platformer::autoplay, argc, argv);
}
