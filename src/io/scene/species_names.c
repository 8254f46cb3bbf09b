#include "io/scene/species_names.h"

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
    for (const char *word = listed; *word; word += strspn(word, separators)) {
        const size_t length = strcspn(word, separators);
        if (sward_find_word(conifers, word, length)) {
            return SWARD_TREE_CONIFER;
        }
        if (sward_find_word("bush|shrub", word, length)) {
            return SWARD_TREE_BUSH;
        }
        word += length;
    }
    return SWARD_TREE_BROADLEAF;
}
