#pragma once

#undef CHECK  // LibTorch has one of its own
#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/corpus/corpus.hpp"
#include "shared/model/sampler.hpp"

namespace tw::test {

/// A file of the project, or of the reference data beside it.
std::string fileText(std::string_view path);
bool hasReferenceData();
std::string referenceText(std::string_view path);

std::string gameText(std::string_view name);
/// A built-in game, or one of tests/fixtures/games/.
const Definition& definitionOf(std::string_view name);
const Definition& definitionOf(const Game& game);
const Game& gameOf(std::string_view name);
/// Those of both kinds.
std::vector<std::string> everyGame();
const Game& mario();
const Game& cave();
const Game& hills();
std::vector<Level> examplesOf(const Game& game);
/// Sixty levels of each class, made once.
const Corpus& smallCorpus(const Game& game);
const PairRules& pairsOf(const Game& game);

/// Of a level that the game can judge.
double measureOf(const Game& game, std::string_view name, const Level& level);

Level levelOf(std::initializer_list<std::string_view> rows);
/// Tiles at random, with one start and one goal.
Level noiseLevel(const Game& game, Random& random);

/// The message of the InputError that `work` throws; empty if it throws none.
std::string refusalOf(const std::function<void()>& work);

}  // namespace tw::test

#define CHECK_REFUSED(expression, words) \
  CHECK(doctest::String(tw::test::refusalOf([&] { (void)(expression); }).c_str()) == doctest::Contains(words))
