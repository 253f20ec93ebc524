#include "planner/evolved/network.h"

#include <math.h>
#include <string.h>

static const double WEIGHT_STEPS = 1000, LARGEST_WEIGHT = 1000;

bool network_create(NeuralNetwork *network, const int *hidden_sizes, int hidden_count,
                    Error *error) {
    *network = (NeuralNetwork){.widest = NETWORK_INPUTS};
    LIST_PUSH(network->layers, NETWORK_INPUTS);
    double count = 0;
    for (int i = 0; i <= hidden_count; i++) {
        int size = i < hidden_count ? hidden_sizes[i] : NETWORK_OUTPUTS;
        count += size * (network->layers.items[i] + 1.0);
        network->widest = size > network->widest ? size : network->widest;
        LIST_PUSH(network->layers, size);
    }
    if (count > NETWORK_MOST_WEIGHTS)
        return error_set(error, "these layers have %.0f weights, over the limit of %d: use smaller",
                         count, NETWORK_MOST_WEIGHTS);
    network->weight_count = (int)count;
    network->weights = memory_zeroed((size_t)count, sizeof *network->weights);
    return true;
}

NeuralNetwork network_copy(const NeuralNetwork *network) {
    NeuralNetwork copy;
    if (network_create(&copy, network->layers.items + 1, network->layers.count - 2, &(Error){0}))
        memcpy(copy.weights, network->weights, (size_t)copy.weight_count * sizeof *copy.weights);
    return copy;
}

void network_destroy(NeuralNetwork *network) {
    LIST_FREE(network->layers);
    free(network->weights);
    *network = (NeuralNetwork){0};
}

bool network_read_layers(NeuralNetwork *network, Node layers) {
    LIST(int) sizes = {0};
    NODE_EACH (size, layers)
        LIST_PUSH(sizes, node_integer(size, (Range){1, NETWORK_MOST_WEIGHTS}, 1));
    Error reason;
    if (sizes.count < 2 || sizes.items[0] != NETWORK_INPUTS ||
        sizes.items[sizes.count - 1] != NETWORK_OUTPUTS)
        node_fail(layers, "should begin with %d inputs and end with %d outputs", NETWORK_INPUTS,
                  NETWORK_OUTPUTS);
    else if (!network_create(network, sizes.items + 1, sizes.count - 2, &reason))
        node_fail(layers, "%s", reason.text);
    LIST_FREE(sizes);
    return node_ok(layers);
}

bool network_read_weights(const NeuralNetwork *network, Node list, float *weights) {
    if (node_count(list) != network->weight_count)
        return node_fail(list, "there are %d weights, and these layers have %d: train it again",
                         node_count(list), network->weight_count);
    NODE_EACH (weight, list)
        weights[weight.index] =
            (float)node_number(weight, (Range){-LARGEST_WEIGHT, LARGEST_WEIGHT}, 0);
    return node_ok(list);
}

static bool read_network(NeuralNetwork *network, Node root) {
    if (!node_is_object(root) || !node_has(root, "weights"))
        return node_fail(root, "these are not a player's weights: korokoro-sim train makes some");
    return node_expect_format(root, NETWORK_FORMAT) &&
           node_expect_keys(root, "format command layers weights") &&
           network_read_layers(network, node_require(root, "layers", "[13, 12, 3]")) &&
           network_read_weights(network, node_get(root, "weights"), network->weights);
}

bool network_load(NeuralNetwork *network, const char *path, Error *error) {
    *network = (NeuralNetwork){0};
    Document document;
    bool ok =
        document_open(&document, path ? path : paths_shared("assets/evolved.json").text, error) &&
        read_network(network, node_root(&document));
    document_close(&document);
    if (!ok)
        network_destroy(network);
    return ok;
}

void network_write_layers(const NeuralNetwork *network, JsonWriter *writer) {
    writer_begin_list(writer, "layers");
    LIST_EACH (size, network->layers)
        writer_integer(writer, NULL, *size);
    writer_end_list(writer);
}

float network_round_weight(double weight) {
    return (float)(round(fmin(fmax(weight, -LARGEST_WEIGHT), LARGEST_WEIGHT) * WEIGHT_STEPS) /
                   WEIGHT_STEPS);
}

// Hidden units squash with x / (1 + |x|), which gives the same bits on every system.
const float *network_evaluate(const NeuralNetwork *network, float *space) {
    float *from = space, *to = space + network->widest;
    const float *weight = network->weights;
    for (int layer = 1; layer < network->layers.count; layer++) {
        int before = network->layers.items[layer - 1];
        for (int unit = 0; unit < network->layers.items[layer]; unit++) {
            float sum = *weight++;
            for (int i = 0; i < before; i++)
                sum += *weight++ * from[i];
            to[unit] = layer == network->layers.count - 1 ? sum : sum / (1 + fabsf(sum));
        }
        float *spent = from;
        from = to;
        to = spent;
    }
    return from;
}
