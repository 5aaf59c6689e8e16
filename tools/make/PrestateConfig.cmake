# find_package(Prestate), and then:
#
#   prestate_add_tests(NAME MODEL model.yaml SOURCES adapter.c ...
#                      [FRAMEWORK cmocka|gtest|none] [OPTIONS options of generate ...])
#
# Makes the program NAME from the model's tests and the sources, and gives CTest each test as
# NAME.TEST. The tests are generated when CMake configures, which a change of the model brings about.
# If the sources name MODEL_adapter.c and there is none yet, its skeleton is written there.

find_program(PRESTATE_EXECUTABLE prestate HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)

function(prestate_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MODEL;FRAMEWORK" "SOURCES;OPTIONS")
  if(NOT arg_FRAMEWORK)
    set(arg_FRAMEWORK cmocka)
  endif()
  get_filename_component(model "${arg_MODEL}" ABSOLUTE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.prestate")
  file(REMOVE_RECURSE "${folder}")
  execute_process(COMMAND "${PRESTATE_EXECUTABLE}" generate "${model}" --emit c
                          --framework ${arg_FRAMEWORK} -o "${folder}" ${arg_OPTIONS}
                  OUTPUT_VARIABLE summary RESULT_VARIABLE code)
  if(code EQUAL 3)
    message(WARNING "Some targets of ${arg_MODEL} have no test:\n${summary}")
  elseif(NOT code EQUAL 0)
    message(FATAL_ERROR "prestate generate ${arg_MODEL} failed:\n${summary}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${model}")

  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(path "${source}" ABSOLUTE)
    get_filename_component(file "${source}" NAME)
    if(file MATCHES "_adapter\\.c$" AND EXISTS "${folder}/${file}" AND NOT EXISTS "${path}")
      file(READ "${folder}/${file}" skeleton)
      file(WRITE "${path}" "${skeleton}")
      message(STATUS "Wrote the skeleton ${path}; fill it in")
    endif()
  endforeach()

  file(GLOB tests "${folder}/*_test.c")
  add_executable(${name} ${tests} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE "${folder}")
  if(arg_FRAMEWORK STREQUAL "cmocka")
    find_path(CMOCKA_INCLUDE_DIR cmocka.h)
    if(NOT CMOCKA_INCLUDE_DIR)
      message(FATAL_ERROR "The tests need cmocka (on Debian: apt-get install libcmocka-dev). "
                          "With FRAMEWORK none they need no library.")
    endif()
    target_include_directories(${name} SYSTEM PRIVATE "${CMOCKA_INCLUDE_DIR}")
    target_link_libraries(${name} PRIVATE cmocka)
  elseif(arg_FRAMEWORK STREQUAL "gtest")
    find_package(GTest REQUIRED)
    target_sources(${name} PRIVATE "${folder}/prestate_gtest.cc")
    target_link_libraries(${name} PRIVATE GTest::gtest_main)
    set(filter "--gtest_filter=*/")
  endif()

  file(STRINGS "${tests}" cases REGEX "^    TEST_CASE")
  foreach(case IN LISTS cases)
    string(REGEX REPLACE ".*\\(test_(.*)\\).*" "\\1" case "${case}")
    add_test(NAME ${name}.${case} COMMAND ${name} "${filter}test_${case}")
  endforeach()
endfunction()
