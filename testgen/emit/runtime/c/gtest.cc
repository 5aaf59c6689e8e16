// Written by Prestate beside its C tests: makes each a test of GoogleTest. Link with gtest_main.
#include "prestate_cases.h"

#include <gtest/gtest.h>

// Else the test's address would be printed, and be part of its name in CTest.
inline void PrintTo(const PrestateCase *test, std::ostream *out)
{
    *out << test->name;
}

namespace
{

class Prestate : public testing::TestWithParam<const PrestateCase *>
{
};

std::vector<const PrestateCase *> all_cases()
{
    std::vector<const PrestateCase *> cases;
    for (const PrestateCase *test = prestate_cases; test->name; test++)
        cases.push_back(test);
    return cases;
}

TEST_P(Prestate, conforms)
{
    if (const char *failure = prestate_run(GetParam()))
        FAIL() << failure;
    if (const char *reason = prestate_skipped())
        GTEST_SKIP() << reason;
}

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Prestate);
INSTANTIATE_TEST_SUITE_P(, Prestate, testing::ValuesIn(all_cases()),
                         [](const auto &test) { return std::string(test.param->name); });

} // namespace
