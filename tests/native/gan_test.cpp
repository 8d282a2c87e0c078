#include <torch/utils.h>

#include <set>

#include "native/train/auxiliary_losses.hpp"
#include "native/train/gan_data.hpp"
#include "native/train/gan_objective.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

torch::Tensor oneHot(const Level& level) {
  const torch::Tensor planes = torch::zeros({1, mario().tileCount(), level.rows, level.columns});
  for (int i = 0; i < level.size(); ++i) planes[0][mario().indexOf(level.tiles[i])].view(-1)[i].fill_(1);
  return planes;
}

/// Compares a loss's gradient with central differences, along a random direction.
void checkGradient(const torch::Tensor& input,
                   const std::function<torch::Tensor(const torch::Tensor&)>& loss) {
  torch::manual_seed(1);
  const torch::Tensor at = (input + 0.2 * torch::rand(input.sizes(), torch::kDouble)).requires_grad_();
  const torch::Tensor step = 1e-6 * torch::randn(input.sizes(), torch::kDouble);
  loss(at).backward();
  const auto predicted = (2 * at.grad() * step).sum().item<double>();
  CHECK(std::abs(predicted) > 1e-8);
  CHECK((loss(at + step) - loss(at - step)).item<double>() / predicted == doctest::Approx(1).epsilon(1e-4));
}

}  // namespace

TEST_CASE("each GAN is fed as in Table 2") {
  // Playable classes 1 to 3, then unplayable ones: positive, negative or unused.
  const auto roles = [](Family family, std::optional<int> features) {
    std::string signs;
    for (const CorpusClass kind : corpusClasses(definitionOf(mario()).recipe))
      signs += ".+-"[static_cast<int>(roleOf({.family = family, .features = features}, kind))];
    return signs;
  };
  CHECK(roles(Family::kVanilla, {}) == "+++...");
  CHECK(roles(Family::kVanilla, 1) == "+.....");
  CHECK(roles(Family::kVanilla, 2) == ".+....");
  CHECK(roles(Family::kVanilla, 3) == "..+...");
  for (const Family family : {Family::kRumi, Family::kCgan}) {
    CHECK(roles(family, {}) == "+++---");
    CHECK(roles(family, 1) == "+-----");
    CHECK(roles(family, 2) == "-+----");
    CHECK(roles(family, 3) == "--+---");
  }
}

TEST_CASE("each critic's loss has the gradient of its equation") {
  const auto gradient = [](Family family) {
    const torch::Tensor scores = torch::ones({3, 4}).requires_grad_();
    criticLoss(family, scores[0], scores[1], scores[2]).backward();
    const torch::Tensor sums = scores.grad().sum(1);
    return std::vector(sums.data_ptr<float>(), sums.data_ptr<float>() + 3);
  };
  CHECK(gradient(Family::kVanilla) == std::vector{-1.F, 0.F, 1.F});
  CHECK(gradient(Family::kCgan) == std::vector{-0.5F, -0.5F, 1.F});
  CHECK(gradient(Family::kRumi) == std::vector{-1.F, 0.5F, 1.F});
}

TEST_CASE("the pools hold Table 2's levels in equal numbers, under its labels") {
  Judge judge(mario());
  for (const std::optional<int> features : {std::optional<int>(), {1}, {2}, {3}}) {
    const Model model = untrainedModel(definitionOf(mario()),
                                       {.family = Family::kCgan, .recipe = "paper", .features = features});
    for (const Role role : {Role::kPositive, Role::kNegative}) {
      const Pool pool(model, smallCorpus(mario()), role, torch::kCPU);
      REQUIRE(pool.size() == (features ? 60 : 180));
      const auto [levels, labels] = pool.at(torch::arange(pool.size()));
      const torch::Tensor tiles = levels.argmax(1).flatten(1).contiguous();
      std::set<std::string> kinds;
      for (int i = 0; i < pool.size(); ++i) {
        Level level = Level::filled(mario().rows, mario().columns, 0);
        for (int cell = 0; cell < level.size(); ++cell)
          level.tiles[cell] = mario().tiles[tiles.accessor<std::int64_t, 2>()[i][cell]].symbol;
        const Verdict verdict = judge(level);
        const CorpusClass kind{verdict.playable(), verdict.features};
        kinds.insert(kind.name());
        REQUIRE(roleOf(model.card, kind) == role);
        REQUIRE(labels[i].slice(0, 0, 3).argmax().item<int>() + 1 == kind.features);
        REQUIRE(labels[i][3].item<int>() == (role == Role::kNegative ? 1 : 0));
      }
      CHECK(kinds.size() == (!features ? 3 : (role == Role::kPositive ? 1 : 5)));
    }
  }
  CHECK(Pool({mario(), {.family = Family::kVanilla}}, smallCorpus(mario()), Role::kNegative, torch::kCPU)
            .size() == 0);
}

TEST_CASE("the tuned recipe's losses vanish exactly on sound levels") {
  const auto ofPipes = [&](std::string_view top, std::string_view bottom) {
    return countLoss(mario(), leadsOf(oneHot(levelOf({top, bottom}))), {1, 1}).item<float>();
  };
  CHECK(ofPipes("<>--", "[]--") == 0);
  CHECK(ofPipes("<>--", "[---") == 2);
  CHECK(ofPipes("<><>", "[][]") == 2);

  const auto ofFlaws = [&](const Level& level) {
    return flawLoss(mario(), pairsOf(mario()), oneHot(level)).item<float>();
  };
  CHECK(ofFlaws(levelOf({"<>", "[]", "XX"})) == 0);
  CHECK(ofFlaws(levelOf({"<>", "[-", "XX"})) == 2);
  CHECK(ofFlaws(levelOf({"<>", "[]"})) == 2);

  const auto ofRoute = [&](const Level& level) {
    return routeLoss(mario(), leadsOf(oneHot(level)), oneHot(level).argmax(1)).item<float>();
  };
  CHECK(ofRoute(levelOf({"{-}", "XXX"})) == 0);
  CHECK(ofRoute(levelOf({"{X}", "XXX"})) == 2);

  const torch::Tensor alike = oneHot(levelOf({"--X"})).repeat({2, 1, 1, 1});
  const torch::Tensor varied = torch::cat({oneHot(levelOf({"--X"})), oneHot(levelOf({"SS-"}))});
  CHECK(samenessLoss(alike, varied).item<float>() == 3);
  CHECK(samenessLoss(varied, alike).item<float>() == 0);
}

TEST_CASE("every loss on the generator has the gradient of its value") {
  const torch::Tensor blocked = oneHot(levelOf({"{X<-}", "XX[]X"}));
  checkGradient(torch::ones({8}), generatorLoss);
  checkGradient(blocked, [](const torch::Tensor& x) { return countLoss(mario(), leadsOf(x), {1, 1}); });
  checkGradient(blocked, [](const torch::Tensor& x) { return flawLoss(mario(), pairsOf(mario()), x); });
  checkGradient(blocked,
                [&](const torch::Tensor& x) { return routeLoss(mario(), leadsOf(x), blocked.argmax(1)); });
  const torch::Tensor varied = torch::cat({blocked, oneHot(levelOf({"-----", "-----"}))});
  checkGradient(torch::cat({blocked, oneHot(levelOf({"{X<-}", "XX[]-"}))}),
                [&](const torch::Tensor& x) { return samenessLoss(x, varied); });
}

}  // namespace tw::test
