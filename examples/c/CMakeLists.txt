cmake_minimum_required(VERSION 3.17)
project(duel C)

find_package(plyweight REQUIRED)
add_executable(duel duel.c)
target_link_libraries(duel PRIVATE plyweight::plyweight)

if(CMAKE_CROSSCOMPILING)
  target_sources(duel PRIVATE cortex-m/start.c)
  target_link_options(duel PRIVATE -nostartfiles --specs=nano.specs --specs=rdimon.specs
    LINKER:-z,noexecstack -T${CMAKE_CURRENT_SOURCE_DIR}/cortex-m/memory.ld)
endif()
