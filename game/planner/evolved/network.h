// The evolved player's neural network, and the file of its weights. docs/evolved.md describes both.
#pragma once

#include "core/json/node.h"
#include "core/json/writer.h"
#include "core/memory.h"

enum { NETWORK_FORMAT = 1, NETWORK_MOST_WEIGHTS = 100000 };
enum { NETWORK_INPUTS = 13, NETWORK_OUTPUTS = 3 };

// Starts zeroed.
typedef struct {
    LIST(int) layers; // their sizes, from the inputs to the outputs
    int widest;
    float *weights; // for each unit in turn: its bias, and a weight for each unit before it
    int weight_count;
} NeuralNetwork;

// With zeros for weights. Fails, with a reason that lacks a place, where it would be too large.
bool network_create(NeuralNetwork *network, const int *hidden_sizes, int hidden_count,
                    Error *error);
NeuralNetwork network_copy(const NeuralNetwork *network);
void network_destroy(NeuralNetwork *network);

// `path` is NULL for the shipped weights.
bool network_load(NeuralNetwork *network, const char *path, Error *error);
bool network_read_layers(NeuralNetwork *network, Node layers);
bool network_read_weights(const NeuralNetwork *network, Node list, float *weights);
// Into an object that the caller has begun.
void network_write_layers(const NeuralNetwork *network, JsonWriter *writer);

// The nearest value that a file holds exactly.
float network_round_weight(double weight);

// `space` has room for twice the widest layer, and starts with the inputs. The outputs are in it.
const float *network_evaluate(const NeuralNetwork *network, float *space);
