import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.events


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="stage",
            name="format",
            field=models.CharField(
                choices=tournaments.models.events.format_choices,
                default="round-robin",
                max_length=20,
                verbose_name="format",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="second_phone",
            field=models.BooleanField(
                default=False, verbose_name="a report must be confirmed on another phone"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="fingerprint",
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name="game",
            name="same_phone",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="saved_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="saved_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="typed_ruling",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="participant",
            name="short_name",
            field=models.CharField(blank=True, max_length=120, verbose_name="short name"),
        ),
        migrations.AddField(
            model_name="participant",
            name="short_name_chosen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="person",
            name="given_name",
            field=models.CharField(blank=True, max_length=120, verbose_name="given name"),
        ),
        migrations.AddField(
            model_name="person",
            name="surname",
            field=models.CharField(blank=True, max_length=120, verbose_name="surname"),
        ),
        migrations.AddField(
            model_name="report",
            name="phone",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="starter",
            name="ruling_group",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                ("location", models.TextField(blank=True)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("browser", models.CharField(db_index=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Override",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="overrides",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("round", "entry"), name="overridden_once")
                ],
            },
        ),
    ]
