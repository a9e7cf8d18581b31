from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_message_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="token",
            field=models.CharField(blank=True, default="", max_length=32),
        ),
    ]
