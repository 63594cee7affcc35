"""The small pipeline of each language, trained on gold and teacher-labelled lessons."""

from pathlib import Path

from .jobs import run_in_parallel, train_once
from .plan import Plan
from .teacher import member_folders


def train_students(plan: Plan) -> None:
    settings, teacher = plan.student, member_folders(plan)[0]
    jobs = []
    for lang, own_overrides in settings["languages"].items():
        lessons, dev = plan.silver_lessons / lang, plan.lessons / "dev" / lang
        overrides = {
            "nlp.lang": lang,
            "paths.train": str(lessons),
            "paths.dev": str(dev),
            "paths.vectors": str(plan.embeddings / lang),
            "paths.teacher": str(teacher),
            **settings.get("overrides", {}),
            **own_overrides,
        }
        inputs = [lessons, dev, plan.embeddings / lang, teacher]
        jobs.append((Path(settings["config"]), overrides, inputs, plan.pipelines / lang))
    run_in_parallel(train_once, jobs)
