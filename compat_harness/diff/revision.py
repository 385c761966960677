"""One revision's two halves."""

from compat_harness.diff.halves import Crossing
from compat_harness.diff.player_half import CataloguedPlayer, PlayerHalf
from compat_harness.diff.reading import PublishedTree, StrictTree
from compat_harness.diff.trainer_half import TrainerHalf
from compat_harness.source.trees import Tree


class Revision:
    def __init__(self, tree: Tree) -> None:
        self.tree = StrictTree(tree)
        self.label = tree.label
        self.trainer = TrainerHalf(self.tree)
        published = isinstance(tree, PublishedTree) and CataloguedPlayer(self.tree, tree.package)
        self.player = published or PlayerHalf(self.tree)
        self.halves = (self.player, self.trainer)


def crossings(old: Revision, new: Revision) -> tuple[Crossing, Crossing]:
    """The old trainer with the new player, and the new trainer with the old player."""
    return Crossing(old.player, new.player, old.trainer), Crossing(old.trainer, new.trainer, old.player)
