from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_match_version"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="clock_boot",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.AddField(
            model_name="round",
            name="clock_offset",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="slips_address",
            field=models.TextField(blank=True, default=""),
        ),
    ]
