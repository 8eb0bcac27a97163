cmake_minimum_required(VERSION 3.17)
project(examples C)

find_package(plyweight REQUIRED)
foreach(example duel planets)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE plyweight::plyweight)

  if(CMAKE_CROSSCOMPILING)
    target_sources(${example} PRIVATE cortex-m/start.c)
    target_link_options(${example} PRIVATE -nostartfiles --specs=nano.specs --specs=rdimon.specs
      -T${CMAKE_CURRENT_SOURCE_DIR}/cortex-m/memory.ld)
  endif()
endforeach()
