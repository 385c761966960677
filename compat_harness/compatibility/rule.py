"""The one rule: what is wrong with a trainer and a package together. Every command and the manual's tables ask it."""

from compat_harness.compatibility import catalog, faults, loading
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.compatibility.features import Feature, Usage
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.compatibility.versions import accepts, is_within, precedence
from compat_harness.results import Reason

# The names of the problems that a check recognises too.
CHANNEL_ORDER = "channel-order"
RAW_IMAGES_SCRAMBLED = "raw-images-scrambled"
# The protocol from which a half announces variable-length observations.
_ENTITIES_FROM = "1.5.0"
_INFER = "infer"


def between(trainer: TrainerRelease, package: PackageRelease) -> list[Incompatibility]:
    """For agents of every kind. If the pair cannot train, that is all that is said."""
    if broken := in_training(trainer, package):
        return [broken]
    model = loading.ModelTraits(
        f"Every model of trainer {trainer.version}", trainer.dialect.model_format, trainer.model_version, True
    )
    found = list(loading.refusals(package, model))
    if trainer.channels_first != package.channels_first:
        found.append(_channel_order(package))
    if _has_entities(package) and not _has_entities(trainer):
        found.append(_no_entities())
    return [*found, *_faults(trainer, package)]


def in_inference(trainer: TrainerRelease, package: PackageRelease) -> list[Incompatibility]:
    """What goes wrong when the package runs this trainer's models, whether or not the two can train together."""
    return [each for each in _faults(trainer, package) if each.check == _INFER]


def _faults(trainer: TrainerRelease, package: PackageRelease) -> list[Incompatibility]:
    has_entities = _has_entities(trainer) and _has_entities(package)
    # Trainers dropped what they did for Barracuda's layouts all at once.
    crossed = [_entity_order(package)] if has_entities and trainer.channels_first != package.channels_first else []
    known = faults.of_package(package.version, trainer.version)
    # A project may hold a later library than its package asks for, and that may have mended a fault.
    of_the_library = {each.name for each in faults.of_package(_last_with_its_library(package), trainer.version)}
    return [*crossed, *(each for each in known if each.check != _INFER or each.name in of_the_library)]


def _has_entities(half: TrainerRelease | PackageRelease) -> bool:
    return is_within(half.protocol, _ENTITIES_FROM, None)


def _last_with_its_library(package: PackageRelease) -> str:
    """The version of the package whose own library is nearest below the one that this one gets."""
    own = catalog.package_with_version(package.version)
    if own is None or own.inference_version == package.inference_version:
        return package.version
    alike = [row for row in catalog.packages() if row.inference_package == package.inference_package]
    reached = [row for row in alike if is_within(package.inference_version, row.inference_version, None)]
    return max(reached, key=lambda row: precedence(row.inference_version), default=package).version


def certain(trainer: TrainerRelease, package: PackageRelease, usage: Usage) -> list[Incompatibility]:
    """What goes wrong for these agents."""
    return [each for each in between(trainer, package) if usage.includes(each.feature)]


def possible(trainer: TrainerRelease, package: PackageRelease, usage: Usage) -> list[Incompatibility]:
    """What goes wrong if these agents use a feature that could not be read."""
    return [each for each in between(trainer, package) if each.feature in usage.unread]


def fix_for_channel_order(package_has_channels_first: bool) -> str:
    trainer = next(row.version for row in catalog.trainers() if row.channels_first)
    package = next(row.version for row in catalog.packages() if row.channels_first)
    if package_has_channels_first:
        return f"Use trainer {trainer} or later with this package, or a package before {package} with this trainer."
    return f"Use a trainer before {trainer} with this package, or package {package} or later with this trainer."


def in_training(trainer: TrainerRelease, package: PackageRelease) -> Incompatibility | None:
    """What keeps the pair from training at all."""
    if trainer.port_flag != package.port_flag:
        name, reason = "port-flag", Reason.NEVER_CONNECTED
        message = f"The trainer passes {trainer.port_flag}, and the package reads only {package.port_flag}."
    elif not accepts(trainer.protocol, package.protocol):
        name, reason = "protocol", Reason.HANDSHAKE_REFUSED
        message = f"The handshake fails, since the protocols are {trainer.protocol} and {package.protocol}."
    elif catalog.refuses(package, trainer.version):
        name, reason = "trainer-refused", Reason.HANDSHAKE_REFUSED
        message = "The package refuses the connection."
    elif package.hybrid_actions and not trainer.hybrid_actions:
        name, reason = "split-actions", Reason.ACTIONS_IGNORED
        message = "Training runs, and the package ignores every action."
    else:
        return None
    fix = f"Use trainer {package.trainer}, which shipped with this package."
    return Incompatibility(name, "train", reason, message, fix)


def _channel_order(package: PackageRelease) -> Incompatibility:
    sent, read = ("first", "last") if package.channels_first else ("last", "first")
    message = f"The package puts an image's channels {sent}, and the trainer takes them to be {read}."
    fix = fix_for_channel_order(package.channels_first)
    return Incompatibility(CHANNEL_ORDER, "echo", Reason.OBSERVATIONS_MISREAD, message, fix, Feature.IMAGES)


def _no_entities() -> Incompatibility:
    first = next(row.version for row in catalog.trainers() if _has_entities(row))
    message = "The package throws, since the trainer does not take variable-length observations."
    fix = f"Use trainer {first} or later, or remove the Buffer Sensor."
    return Incompatibility("no-entities", "train", Reason.PLAYER_ERROR, message, fix, Feature.BUFFER_SENSOR)


def _entity_order(package: PackageRelease) -> Incompatibility:
    made_for, runs_on = ("Barracuda", "Sentis") if package.channels_first else ("Sentis", "Barracuda")
    message = f"The trainer's models read a buffer sensor as {made_for} lays it out, so {runs_on} gives wrong actions."
    fix = fix_for_channel_order(package.channels_first)
    return Incompatibility("entity-order", _INFER, Reason.INFERENCE_DIFFERS, message, fix, Feature.VARIABLE_LENGTH)
