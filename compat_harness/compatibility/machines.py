"""Whether a trainer installs on this machine, and whether its torch can use the GPU."""

from dataclasses import dataclass

from compat_harness.compatibility.catalog import TrainerRelease
from compat_harness.system import gpus, platforms

# Elsewhere the torch on PyPI has no CUDA, and trains on the CPU.
_WITH_CUDA = "linux-x86_64"


@dataclass(frozen=True)
class Machine:
    name: str
    gpu: gpus.Gpu | None = None

    @classmethod
    def current(cls) -> "Machine":
        return cls(platforms.current().machine, gpus.first())

    def installs(self, trainer: TrainerRelease) -> bool:
        return self.name not in trainer.no_build_for

    def trains_on_gpu(self, trainer: TrainerRelease) -> bool:
        """Whether it tries to, as it does with any GPU that torch sees."""
        return bool(self.gpu and trainer.newest_gpu and self.name == _WITH_CUDA)

    def gpu_problem(self, trainer: TrainerRelease) -> str | None:
        """Why training would crash on this GPU, and what to do."""
        if (
            not (self.gpu and trainer.newest_gpu and self.trains_on_gpu(trainer))
            or self.gpu.major <= trainer.newest_gpu
        ):
            return None
        fix = f"Train on the CPU, by setting the variable {gpus.VISIBLE} to -1"
        if trainer.torch_for_later_gpus:
            fix += f", or install torch {trainer.torch_for_later_gpus} in its environment"
        return (
            f"The torch of trainer {trainer.version} is too old for this machine's {self.gpu.name}, "
            f"of compute capability {self.gpu.major}.{self.gpu.minor}. {fix}."
        )
