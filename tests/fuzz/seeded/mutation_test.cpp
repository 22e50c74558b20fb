#include "tests/fuzz/fuzz_target.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

#include <random>

namespace trichord::test {
namespace {

using namespace std::string_view_literals;

constexpr int kMutantsOfEachParser = 400;
constexpr std::array kAwkwardTokens = {"-1"sv,
                                       "0"sv,
                                       "2147483647"sv,
                                       "99999999999999999999"sv,
                                       "1e308"sv,
                                       "nan"sv,
                                       "\xff\xff\xff\xff"sv,
                                       "\xff\xff\xff\x7f"sv,
                                       "\0\0\0\0"sv,
                                       "\""sv,
                                       "{"sv,
                                       "("sv,
                                       "\\"sv,
                                       "\n"sv};

void mutate(std::string& bytes, std::mt19937& random) {
    const auto below = [&](std::size_t limit) { return random() % limit; };
    // Binary files keep their counts at the start.
    const std::size_t at = below(std::min<std::size_t>(bytes.size(), below(4) == 0 ? 128 : bytes.size()) + 1);
    const std::string_view token = kAwkwardTokens.at(below(kAwkwardTokens.size()));
    switch (below(7)) {
    case 0:
        bytes.resize(at);
        break;
    case 1:
        bytes.erase(at, 1 + below(24));
        break;
    case 2:
        bytes.insert(at, bytes.substr(below(bytes.size() + 1), below(200)));
        break;
    case 3:
        bytes.replace(at, token.size(), token);
        break;
    case 4:
    case 5: {
        const std::size_t digits = std::min(bytes.find_first_of("0123456789", at), bytes.size());
        bytes.replace(digits, bytes.find_first_not_of("0123456789.", digits) - digits, token);
        break;
    }
    default:
        bytes.replace(at, 1, 1, static_cast<char>(random()));
    }
}

class MutatedInput : public testing::Test {
public:
    explicit MutatedInput(const FuzzTarget& target) : m_target(target) {}

    void TestBody() override {
        const std::vector<std::string> seeds = m_target.seeds();
        for (const std::string& seed : seeds) {
            ASSERT_EQ(errorOf(m_target.run(seed)), "no error");
        }
        std::mt19937 random(1);
        for (int mutant = 0; mutant < kMutantsOfEachParser; ++mutant) {
            std::string bytes = seeds.at(mutant % seeds.size());
            for (int change = 0; change <= mutant % 3; ++change) {
                mutate(bytes, random);
            }
            const Result<> verdict = m_target.run(bytes);
            ASSERT_TRUE(verdict || !verdict.error().message.empty())
                << "mutant " << mutant << " was refused in silence";
        }
    }

private:
    const FuzzTarget& m_target;
};

} // namespace
} // namespace trichord::test

// The parsers register themselves as the program starts, so their tests can only be made here.
int main(int argc, char** argv) {
    using namespace trichord::test;
    testing::InitGoogleTest(&argc, argv);
    for (const FuzzTarget& target : fuzzTargets()) {
        testing::RegisterTest("MutatedInput", target.name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                              [&target]() -> MutatedInput* { return new MutatedInput(target); });
    }
    return RUN_ALL_TESTS();
}
