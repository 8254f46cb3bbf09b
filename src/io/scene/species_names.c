#include "io/scene/species_names.h"

#include "base/error.h"
#include "io/text.h"

static const char separators[] = " _-,.(";

int sward_match_name(const char *listed, const char *given)
{
    const char *rest = listed + strcspn(listed, " _");
    if (sward_is_same_text(listed, given)) {
        return strcmp(listed, given) == 0 ? 5 : 4;
    }
    if (*rest && sward_text_after(listed, given) == rest) {
        return 2;
    }
    return *rest && sward_is_same_text(rest + 1, given) ? 3 : strcmp(given, "*") == 0;
}

const sward_name_pair *sward_find_pair(const char *listed, const sward_name_pair *pairs,
                                       uint32_t count)
{
    const sward_name_pair *best = NULL;
    int closest = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const int closeness = sward_match_name(listed, pairs[i].name);
        best = closeness > closest ? &pairs[i] : best;
        closest = closeness > closest ? closeness : closest;
    }
    return best;
}

sward_tree_shape sward_shape_named(const char *listed)
{
    static const char conifers[] =
        "conifer|abies|cedrus|chamaecyparis|cryptomeria|cupressus|juniperus|larix|metasequoia|"
        "picea|pinus|pseudotsuga|sequoia|sequoiadendron|taxus|thuja|tsuga|cedar|cypress|fir|"
        "hemlock|juniper|larch|pine|redwood|spruce|yew";
    static const char *const words[] = {
        [SWARD_TREE_BROADLEAF] = "broadleaf", [SWARD_TREE_CONIFER] = conifers,
        [SWARD_TREE_BUSH] = "bush|shrub",     [SWARD_TREE_OAK] = "oak|quercus",
        [SWARD_TREE_BIRCH] = "birch|betula",
    };
    for (const char *word = listed; *word; word += strspn(word, separators)) {
        const size_t length = strcspn(word, separators);
        for (size_t shape = 0; shape < SWARD_COUNT_OF(words); ++shape) {
            if (sward_find_word(words[shape], word, length)) {
                return (sward_tree_shape)shape;
            }
        }
        word += length;
    }
    return SWARD_TREE_BROADLEAF;
}
