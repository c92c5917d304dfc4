cmake_minimum_required(VERSION 3.20...3.31)

# Without a compiler, CMake would fail with a page about its own variables.
function(stop_for_a_compiler)
  if(CMAKE_HOST_WIN32)
    set(remedy "install Visual Studio Build Tools 2022 or later, with 'Desktop development with C++'")
  elseif(CMAKE_HOST_APPLE)
    set(remedy "run 'xcode-select --install'")
  else()
    set(remedy "install g++, as with 'apt install g++' or 'dnf install gcc-c++'")
  endif()
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR " Building Lampline needs a C++20 compiler: ${remedy}. A wheel needs none: see docs/install.md.")
endfunction()

# Where Visual Studio is missing, CMake falls back on its nmake, and `project` fails for want of that.
if(CMAKE_GENERATOR MATCHES "NMake")
  find_program(nmake nmake)
  if(NOT nmake)
    stop_for_a_compiler()
  endif()
endif()

project(lampline LANGUAGES NONE)

if(NOT CMAKE_CXX_COMPILER AND NOT CMAKE_CROSSCOMPILING)
  include(CheckLanguage)
  check_language(CXX)
  set(compiler ${CMAKE_CXX_COMPILER})
  # A failure is not remembered, so the build works once a compiler is there.
  unset(CMAKE_CXX_COMPILER CACHE)
  unset(CMAKE_CXX_COMPILER)
  if(NOT compiler)
    stop_for_a_compiler()
  endif()
endif()
enable_language(CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

option(LAMPLINE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
if(LAMPLINE_SANITIZE)
  add_compile_options(-Og -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE engines CONFIGURE_DEPENDS kernel/*.cpp)
file(GLOB bindings CONFIGURE_DEPENDS kernel/bindings/*.cpp)
list(REMOVE_ITEM engines ${bindings})

add_library(engines STATIC ${engines})
target_include_directories(engines PUBLIC kernel)
target_link_libraries(engines PUBLIC Threads::Threads)
target_precompile_headers(engines PRIVATE kernel/common/standard.hpp)

# A folder is compiled as one unit, which takes far less time. Its meander files make a unit of their own,
# since both puzzles have a `Board`. tools/wasm_kernel.py does the same.
set_target_properties(engines PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${engines})
  cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
  cmake_path(GET path PARENT_PATH unit)
  if(path MATCHES "meander|simple_loop")
    string(APPEND unit _meander)
  endif()
  string(MAKE_C_IDENTIFIER ${unit} unit)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
endforeach()

if(MSVC)
  # MSVC reads sources in the system's code page, and a unit can hold more sections than it allows by default.
  target_compile_options(engines PUBLIC /utf-8 /bigobj)
else()
  # Unfused arithmetic keeps seeded work the same on every processor.
  target_compile_options(engines PRIVATE -Wall -Wextra -ffp-contract=off)
endif()

# One private module for each binding file, so that a verb loads only the engines that it uses.
foreach(binding ${bindings})
  cmake_path(GET binding STEM name)
  nanobind_add_module(${name} NOMINSIZE STABLE_ABI ${binding})
  target_link_libraries(${name} PRIVATE engines)
  install(TARGETS ${name} LIBRARY DESTINATION lampline/_kernel)
endforeach()
